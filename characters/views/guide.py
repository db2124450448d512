"""The creation guide. Each step saves whatever it is sent, and with htmx it is sent as one types."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import CharField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import KEY_LENGTH, new_key
from campaigns.views.decorators import campaign_view, under_lock
from characters import access
from characters.actions import drafts
from characters.actions.texts import write_texts
from characters.creation.answers import Review, so_far
from characters.creation.guide import Answers, Guide, Step, guide_for
from characters.forms.creation import StartForm, StepForm, StoryForm
from characters.forms.portrait import PortraitForm
from characters.models import Autosave, Character, Draft, Status
from characters.roster import Roster
from characters.views.refusals import refusals_as_messages

STORY = Step("story", gettext_lazy("Portrait and story"), gettext_lazy("All of this can wait."), lambda answers: ())
FINISH = Step("finish", gettext_lazy("Finish"), gettext_lazy("A last look at the budgets."), lambda answers: ())


@campaign_view
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not campaign_access.can_write(viewer):
        raise Http404
    form = StartForm(request.POST or None, viewer=viewer)
    if form.is_valid():
        try:
            return _to_step(drafts.start(viewer, **form.cleaned_data), _steps(viewer)[0].key)
        except ValidationError as refusal:
            form.add_error(None, refusal)
    context = {
        "tab": "characters",
        "title": _("Create a character"),
        "intro": _("A few short steps. You can stop at any point and come back: it is saved as you go."),
        "form": form,
        "submit": _("Begin"),
        "cancel_url": reverse("characters:list", args=[viewer.campaign.key]),
    }
    return render(request, "campaigns/form.html", context)


@campaign_view
def resume(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    """Go to the first step that needs work."""
    character = access.describable_or_404(viewer, key)
    review = Review.of(guide_for(viewer.campaign), so_far(character))
    return _to_step(character, next((step for step in _steps(viewer) if not review.at(step.key).legal), FINISH).key)


@campaign_view
def step(request: HttpRequest, viewer: Viewer, key: str, step_key: str) -> HttpResponseBase:
    character = access.describable_or_404(viewer, key)
    # A portrait is saved by itself, before the lock: redrawing it is slow, and no mistake in a text should lose it.
    portrait = PortraitForm(request.POST or None, request.FILES or None)
    if portrait.is_valid() and portrait.portrait_change:
        write_texts(viewer, character, **portrait.portrait_change)
    return _step(request, viewer, key=key, step_key=step_key, portrait=portrait)


@under_lock
def _step(request: HttpRequest, viewer: Viewer, key: str, step_key: str, portrait: PortraitForm) -> HttpResponseBase:
    character = access.describable_or_404(viewer, key)
    steps = {step.key: step for step in _steps(viewer)}
    if step_key not in steps:
        raise Http404
    posted, typing = request.method == "POST", "HX-Request" in request.headers
    if character.status != Status.DRAFT and (not posted or step_key == FINISH.key):
        return redirect(character)
    answers: Answers = {"name": character.name, **so_far(character)}
    form = _form(request, viewer, character, steps[step_key], answers)
    if posted:
        answers = _save(request, viewer, character, form, typing=typing) or answers
        if not typing and not form.errors and not portrait.errors:
            if (go := request.POST.get("go", step_key)) == "send":
                return _send(request, viewer, character)
            return _to_step(character, go if go in steps else step_key)
    context = _context(viewer, character, steps[step_key], answers) | {
        "form": form,
        "portrait_form": portrait,
        "typing": posted and typing,
        "page_key": new_key(),
    }
    return render(
        request, "characters/guide/tally.html" if context["typing"] else "characters/guide/step.html", context
    )


def _save(
    request: HttpRequest, viewer: Viewer, character: Character, form: StepForm | StoryForm, *, typing: bool
) -> Answers | None:
    """Save the form's valid part. Returns all the answers so far, unless the character is no longer a draft."""
    page = slugify(request.POST.get("page", ""))[:KEY_LENGTH]
    if earlier := Autosave.objects.filter(draft__character=character, page=page).first():
        form.autosaved = earlier.digests
    form.full_clean()
    try:
        answers = drafts.save_answers(viewer, character, form.answers, rename=not typing)
    except ValidationError as refusal:
        form.add_error(None, refusal)
        return None
    if isinstance(form, StoryForm):
        write_texts(viewer, character, **form.changes)
    saved = form.mark_saved()
    if not typing:
        drafts.forget_autosave(character, page)
    elif page:
        drafts.record_autosave(character, page, form.autosaved | saved)
    return answers


def _steps(viewer: Viewer) -> list[Step]:
    return [*guide_for(viewer.campaign).steps, STORY, FINISH]


def _to_step(character: Character, step_key: str) -> HttpResponse:
    return redirect("characters:step", character.campaign.key, character.key, step_key)


def _form(
    request: HttpRequest, viewer: Viewer, character: Character, step: Step, answers: Answers
) -> StepForm | StoryForm:
    sent = (request.POST,) if request.method == "POST" else ()
    if step is STORY:
        return StoryForm(*sent, character=character, texts=access.texts(viewer, character), answers=answers)
    return StepForm(*sent, step=step, answers=answers)


def _context(viewer: Viewer, character: Character, step: Step, answers: Answers) -> dict[str, Any]:
    return step_context(guide_for(viewer.campaign), _steps(viewer), step, answers) | {
        "tab": "characters",
        "character": character,
        "portrait": Roster.of(viewer).portrait_url(character.key),
        "draft": Draft.objects.filter(character=character).first(),
        "discard_url": reverse("characters:discard", args=[viewer.campaign.key, character.key]),
        "send_label": _("Put it in play") if viewer.is_gm else _("Send it to the game master"),
        "asks_anyway": True,
    }


def step_context(guide: Guide, steps: list[Step], step: Step, answers: Answers) -> dict[str, Any]:
    """What a step's page shows of the answers, wherever they are kept."""
    review, at = Review.of(guide, answers), steps.index(step)
    return {
        "step": step,
        "steps": [
            (each, each in guide.steps and _is_done(review.at(each.key), n < at)) for n, each in enumerate(steps)
        ],
        "previous": steps[at - 1] if at else None,
        "next": None if step is FINISH else steps[at + 1],
        "is_story": step.key == STORY.key,
        "here": review.at(step.key),
        "review": review,
        "summary": [(each, review.at(each.key)) for each in guide.steps],
        "derived": guide.derived(answers) if step is FINISH or _has_numbers(step, answers) else (),
    }


def _is_done(review: Review, passed: bool) -> bool:
    """A step with nothing to spend, such as the gear, would be ticked before it was ever seen."""
    return review.legal and (passed or bool(review.budgets))


def _has_numbers(step: Step, answers: Answers) -> bool:
    """Phrases change none of the scores that are worked out."""
    fields = (field for section in step.sections(answers) for row in section.rows for field in row.values())
    return not all(isinstance(field, CharField) for field in fields)


def _send(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    with refusals_as_messages(request):
        drafts.submit(viewer, character, anyway="anyway" in request.POST)
        messages.success(request, _("It is in play.") if viewer.is_gm else _("Sent to the game master."))
        return redirect(character)
    return _to_step(character, FINISH.key)
