"""The creation guide for an applicant. It has the usual steps and pages, and saves into the application."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access import Viewer
from campaigns.ids import KEY_LENGTH, new_key
from characters.creation.guide import Step, guide_for
from characters.forms.creation import StartForm, StepForm
from characters.views.guide import FINISH, STORY, step_context
from recruiting import access, proposals
from recruiting.actions import proposals as actions
from recruiting.forms import StoryForm
from recruiting.models import Application

NAME_AND_STORY = Step(STORY.key, gettext_lazy("Name and story"), STORY.intro, STORY.sections)


@login_required
def start(request: HttpRequest, application_key: str) -> HttpResponse:
    application = _own(request, application_key)
    if not access.can_make_character(request.user, application):
        return redirect(application)
    form = StartForm(request.POST or None, viewer=Viewer(application.advert.campaign, None, request.user))
    if not application.character and form.is_valid():
        with transaction.atomic():
            actions.lock_proposal(application.user, application)
            actions.save_proposal(application, {**form.cleaned_data, **proposals.answers_of(application)})
    if application.character:
        return _to_step(application, _steps(application)[0].key)
    context = {
        "title": _("Create a character"),
        "intro": _("A few short steps. You can stop at any point and come back: it is saved as you go."),
        "form": form,
        "submit": _("Begin"),
        "cancel_url": application.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)


@login_required
def step(request: HttpRequest, application_key: str, step_key: str) -> HttpResponse:
    application = _own(request, application_key)
    posted, typing = request.method == "POST", "HX-Request" in request.headers
    if not application.character or not (posted or access.can_make_character(request.user, application)):
        return redirect(application)
    steps = {one.key: one for one in _steps(application)}
    if step_key not in steps:
        raise Http404
    form = _save(request, application, steps[step_key], typing) if posted else _form(application, steps[step_key])
    if posted and not typing and not form.errors:
        go = request.POST.get("go", step_key)
        return redirect(application) if go == "send" else _to_step(application, go if go in steps else step_key)
    answers = proposals.answers_of(application)
    context = step_context(guide_for(application.advert.campaign), [*steps.values()], steps[step_key], answers) | {
        "character": answers,
        "form": form,
        "typing": posted and typing,
        "page_key": new_key(),
        "discard_url": reverse("recruiting:discard", args=[application.key]),
        "send_label": _("Back to your application"),
    }
    template = "characters/guide/tally.html" if context["typing"] else "characters/guide/step.html"
    return render(request, template, context)


@login_required
def discard(request: HttpRequest, application_key: str) -> HttpResponse:
    application = _own(request, application_key)
    if request.method == "POST" or not application.character:
        actions.discard_proposal(application.user, application)
        return redirect(application)
    context = {
        "title": _("Discard %(name)s?") % application.character,
        "submit": _("Discard this draft"),
        "danger": True,
        "cancel_url": application.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)


@transaction.atomic
def _save(request: HttpRequest, application: Application, step: Step, typing: bool) -> StepForm | StoryForm:
    """Save the form's valid part."""
    actions.lock_proposal(application.user, application)
    page = slugify(request.POST.get("page", ""))[:KEY_LENGTH]
    form = _form(application, step, request.POST)
    form.autosaved = application.autosaves.get(page, {})
    form.full_clean()
    if application.character and access.can_make_character(request.user, application):
        answers, digests = form.answers, form.autosaved | form.mark_saved()
        actions.save_proposal(application, answers, page, digests if typing else None)
    else:
        said, link = _("This character can no longer be changed here."), _("See what has become of your application")
        form.add_error(None, format_html('{} <a href="{}">{}</a>', said, application.get_absolute_url(), link))
    return form


def _form(application: Application, step: Step, *sent: object) -> StepForm | StoryForm:
    answers = proposals.answers_of(application)
    if step is NAME_AND_STORY:
        return StoryForm(*sent, campaign=application.advert.campaign, answers=answers)
    return StepForm(*sent, step=step, answers=answers)


def _own(request: HttpRequest, key: str) -> Application:
    application = access.application_or_404(request.user, key)
    if application.user != request.user:
        raise Http404
    return application


def _steps(application: Application) -> list[Step]:
    return [*guide_for(application.advert.campaign).steps, NAME_AND_STORY, FINISH]


def _to_step(application: Application, step_key: str) -> HttpResponse:
    return redirect("recruiting:step", application.key, step_key)
