from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters.adapter import adapter_for
from characters.roster import Roster
from chronicle import access
from chronicle.reading import book, bookmarks
from chronicle.reading.forms import BookmarkForm, ChapterForm, JumpForm
from chronicle.reading.post_links import post_link
from core.requests import parameter
from posts import access as post_access
from posts.actions import chapters
from posts.forms.pace import midnight
from posts.models import Chapter, Voice
from posts.reading import paging
from posts.views.unread import mark_shown
from posts.wording import Wording
from rules.refusals import Refused

BOOKMARKS_A_PAGE = 50


@campaign_view
def read(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # A book has no buttons to roll, void or reveal.
    reader = replace(viewer, read_only=True)
    voices, voice = book.voice_choices(reader), parameter(request, "character")
    story = {scene.key: scene for scene in access.story(reader)}
    scene_key, post_key = parameter(request, "scene"), parameter(request, "from")
    if voice not in dict(voices) or (scene_key and scene_key not in story):
        raise Http404
    scene = story.get(scene_key)
    start = post_access.post_or_404(reader, scene, post_key) if scene and post_key else None
    story_page = book.story_page(reader, scene, start, book.voice_filter(reader, voice))
    # Whoever follows one character skips the others' posts, and so has not read the scene.
    for section in [] if voice else story_page.sections:
        mark_shown(request, viewer, section.scene, section.covers)
    context = {
        "tab": "chronicle",
        "story_page": story_page,
        "contents": book.contents(reader),
        "voices": voices,
        "voice": voice,
        "scene_key": scene_key,
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
    }
    return render(request, "chronicle/read.html", context)


@campaign_view
def jump(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = post_access.scene_or_404(viewer, scene_key)
    form = JumpForm(request.GET)
    first, posts = paging.first_page(viewer, scene), post_access.posts(viewer, scene)
    form.fields["page"].help_text = _("From %(first)s to %(last)s.") % {"first": first, "last": scene.last_page}
    if form.is_valid() and (number := form.cleaned_data["page"]):
        return redirect(paging.page_url(scene, min(max(number, first), scene.last_page)))
    if form.is_valid() and (day := form.cleaned_data["day"]):
        if post := posts.filter(created_at__gte=midnight(day)).order_by("created_at").first():
            return redirect(paging.url_of(viewer, scene, post))
        form.add_error("day", _("Nothing has been posted here on that day or since."))
    cast = set(post_access.cast(viewer, scene))
    voices = [(key, name) for key, name in book.voice_choices(viewer) if key in cast or key == Voice.NARRATOR]
    context = {"tab": "scenes", "scene": scene, "form": form, "voices": [] if scene.out_of_character else voices}
    return render(request, "chronicle/jump.html", context)


@campaign_view
def bookmark(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    campaign_access.require_member(viewer)
    scene = post_access.scene_or_404(viewer, scene_key)
    post = post_access.post_or_404(viewer, scene, post_key)
    if post.voice == Voice.NONE:
        raise Http404
    mark = access.bookmarks(viewer).filter(post=post).first()
    form = BookmarkForm(request.POST if request.method == "POST" else None, initial={"note": mark.note if mark else ""})
    if "remove" in request.POST:
        bookmarks.remove_bookmark(viewer, post)
        messages.success(request, _("The bookmark is gone."))
        return redirect("chronicle:bookmarks", viewer.campaign.key)
    if form.is_valid():
        bookmarks.set_bookmark(viewer, post, form.cleaned_data["note"])
        messages.success(request, _("Bookmarked. Your bookmarks are in the Chronicle tab."))
        return redirect(paging.url_of(viewer, scene, post))
    context = {"tab": "chronicle", "form": form, "post_link": post_link(viewer, post), "marked": mark is not None}
    return render(request, "chronicle/bookmark.html", context)


@campaign_view
def bookmark_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_access.require_member(viewer)
    found = bookmarks.bookmark_rows(viewer, BOOKMARKS_A_PAGE + 1, parameter(request, "from"))
    following = found.pop().post_link.post.key if len(found) > BOOKMARKS_A_PAGE else ""
    return render(request, "chronicle/bookmarks.html", {"tab": "chronicle", "bookmarks": found, "next": following})


@campaign_view
@under_lock
def chapter(request: HttpRequest, viewer: Viewer, chapter_key: str | None = None) -> HttpResponse:
    campaign_access.require_gm(viewer)
    campaign = viewer.campaign
    chapter = get_object_or_404(campaign.chapters, key=chapter_key) if chapter_key else Chapter(campaign=campaign)
    back = reverse("chronicle:home", args=[campaign.key])
    form = ChapterForm(request.POST or None, viewer, chapter)
    if form.is_valid():
        try:
            chapters.save_chapter(viewer, chapter, form.cleaned_data["title"], form.cleaned_data["text"], form.ticked())
            return redirect(back)
        except Refused as refused:
            form.add_error("text", Wording(Roster.of(viewer)).refusal(refused.refusal))
    title = _("Edit the chapter") if chapter_key else _("New chapter")
    context = {"tab": "chronicle", "form": form, "title": title, "cancel_url": back, "chapter": chapter}
    return render(request, "chronicle/chapter.html", context)


@campaign_view
def delete_chapter(request: HttpRequest, viewer: Viewer, chapter_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    chapter = get_object_or_404(viewer.campaign.chapters, key=chapter_key)
    back = reverse("chronicle:home", args=[viewer.campaign.key])
    if request.method == "POST":
        chapters.delete_chapter(viewer, chapter)
        return redirect(back)
    context = {
        "tab": "chronicle",
        "title": _("Delete “%(title)s”?") % {"title": chapter},
        "intro": _("Its scenes stay where they are. Its recap is lost."),
        "submit": _("Delete"),
        "danger": True,
        "cancel_url": back,
    }
    return render(request, "campaigns/form.html", context)
