from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from candil.manual.rendering import body
from candil.manual.search import search
from candil.manual.sources import CONTENTS, Source, contents, sections, source_of


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    language, typed = request.LANGUAGE_CODE, request.GET.get("q", "").strip()
    context = {"q": typed, "hits": search(typed, language), "body": body(Source(CONTENTS, language))}
    return render(request, "manual/index.html", context)


@require_safe
def page(request: HttpRequest, topic: str) -> HttpResponse:
    titles = contents(request.LANGUAGE_CODE)
    if topic not in titles:
        raise Http404
    source, order = source_of(topic, request.LANGUAGE_CODE), [None, *titles.items(), None]
    at = order.index((topic, titles[topic]))
    opening, *rest = sections(source)
    context = {
        "source": source,
        "title": opening.title,
        "sections": rest,
        "body": body(source),
        "previous": order[at - 1],
        "next": order[at + 1],
    }
    return render(request, "manual/page.html", context)
