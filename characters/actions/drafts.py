"""Starting, submitting and approving a character. The guide's answers become its sheet only when it is submitted."""

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.ledger.recording import editing, recording
from campaigns.models import Member
from characters import access
from characters.actions.edit import editing_sheet
from characters.actions.remove import delete_character, has_history
from characters.adapter import adapter_for
from characters.creation import answers as answered
from characters.creation.guide import Answers, guide_for
from characters.models import Autosave, Character, Draft, Status
from characters.naming import require_free_name
from core.edit_forms import Digests

MAX_UNFINISHED = 20


def start(viewer: Viewer, name: str, player: Member | None = None, *, feminine: bool = False) -> Character:
    """A player starts their own. The GM starts one for `player`, or a non-player character."""
    member = campaign_access.require_member(viewer)
    if not campaign_access.can_write(viewer) or (player and player.campaign_id != viewer.campaign.pk):
        raise Http404
    player = player if viewer.is_gm else member
    with recording(viewer.campaign, member) as record:
        theirs = viewer.campaign.characters.filter(player=player, npc=player is None)
        # Asked under the lock, or a double click would start two.
        if started := theirs.filter(name=name, status=Status.DRAFT).first():
            return started
        if theirs.filter(status__in=(Status.DRAFT, Status.SUBMITTED)).count() >= MAX_UNFINISHED:
            message = _("There are %(most)s unfinished characters already. Finish or discard one first.")
            raise ValidationError(message % {"most": MAX_UNFINISHED})
        with record.event(Event.Kind.CREATION):
            character = viewer.campaign.characters.create(
                name=name, status=Status.DRAFT, player=player, npc=player is None, feminine=feminine
            )
            adapter_for(viewer.campaign).create_sheet(character)
        Draft.objects.create(character=character, answers=guide_for(viewer.campaign).blank())
    viewer.memo.clear()
    return character


def save_answers(viewer: Viewer, character: Character, answers: Answers, *, rename: bool = False) -> Answers:
    """Add to the answers so far. An autosave does not `rename` the character, or it would letter by letter."""
    with recording(viewer.campaign, _require_editor(viewer, character)) as record:
        character = _reread_expecting(character, Status.DRAFT)
        answers = {**answered.so_far(character), **answers}
        if rename and "name" in answers:
            with record.event(Event.Kind.EDIT):
                character.name = answers.pop("name")
                character.save()
        Draft.objects.update_or_create(character=character, defaults={"answers": answers})
    return answers


def copy_edits_to_draft(character: Character, before: Answers) -> bool:
    """Under the lock, add to a draft's answers what has just changed on its sheet. False on a conflict."""
    if (draft := Draft.objects.filter(character=character).first()) is None:
        return True
    now = answered.on_sheet(character)
    # A row that has been removed is a blank one in the guide.
    now = {**{name: type(value)() for name, value in before.items()}, **now}
    changed = {name: value for name, value in now.items() if value != before.get(name)}
    for name, value in changed.items():
        if (draft.answers.get(name) or None) not in (before.get(name) or None, value or None):
            return False
    draft.answers |= changed
    draft.save()
    return True


def record_autosave(character: Character, page: str, digests: Digests) -> None:
    Autosave.objects.update_or_create(
        draft=Draft.objects.get(character=character), page=page, defaults={"digests": digests}
    )


def forget_autosave(character: Character, page: str) -> None:
    """Call it once the page has been submitted, so that a late autosave counts as stale and overwrites nothing."""
    Autosave.objects.filter(draft__character=character, page=page).delete()


def submit(viewer: Viewer, character: Character, *, anyway: bool = False) -> None:
    """Send it to the GM. If the GM sends it, it is approved at once."""
    with editing_sheet(character, _require_editor(viewer, character), code=Event.Reason.GUIDED) as locked:
        answers = answered.so_far(_reread_expecting(locked, Status.DRAFT))
        review = answered.Review.of(guide_for(viewer.campaign), answers)
        if review.blocked:
            raise ValidationError([str(problem.text) for problem in review.problems if problem.blocking])
        if not review.legal and not anyway:
            raise ValidationError(_("It does not follow the creation rules. Mend it, or tick the box to go ahead."))
        answered.write(locked, answers)
        locked.note_typed(name for row, name in answers.items() if f"{row}_rating" in answers)
        locked.name, locked.status = answers.get("name", locked.name), Status.SUBMITTED
        locked.save()
        Draft.objects.filter(character=locked).delete()
    if viewer.is_gm:
        approve(viewer, locked, answered.fingerprint(locked), anyway=True)


def approve(viewer: Viewer, character: Character, seen: str, *, anyway: bool = False) -> None:
    """`seen` is the fingerprint of the sheet that the GM read."""
    gm = campaign_access.require_gm(viewer)
    _require_editor(viewer, character)
    with editing_sheet(character, gm, code=Event.Reason.APPROVED) as locked:
        if answered.fingerprint(_reread_expecting(locked, Status.SUBMITTED)) != seen:
            raise ValidationError(_("The sheet has changed since you opened it. Read it again before you approve it."))
        if not anyway and not answered.Review.of(guide_for(viewer.campaign), answered.on_sheet(locked)).legal:
            raise ValidationError(_("It does not follow the creation rules. Tick the box to allow it."))
        # The name is checked only here: refusing it to a player would reveal a secret character's name.
        locked.name, locked.status = require_free_name(viewer.campaign, locked.name, but=locked), Status.ACTIVE
        locked.save()
    viewer.memo.clear()


def send_back(viewer: Viewer, character: Character, note: str = "") -> None:
    """The GM returns it with a note, or its player takes it back. What the GM changed meanwhile is kept."""
    with editing(viewer.campaign, _require_editor(viewer, character)):
        character = _reread_expecting(character, Status.SUBMITTED)
        character.status = Status.DRAFT
        character.save()
        kept = {"answers": answered.on_sheet(character), "note": note if viewer.is_gm else ""}
        Draft.objects.update_or_create(character=character, defaults=kept | {"sent_back": viewer.is_gm})
    viewer.memo.clear()


def discard(viewer: Viewer, character: Character) -> None:
    with recording(viewer.campaign, _require_editor(viewer, character)) as record:
        character = _reread_expecting(character, Status.DRAFT)
        if has_history(character):
            raise ValidationError(_("This character has been in play, so it cannot be discarded. It can be retired."))
        delete_character(record, character)
    viewer.memo.clear()


def _require_editor(viewer: Viewer, character: Character) -> Member:
    if not access.can_describe(viewer, character):
        raise Http404
    return campaign_access.require_member(viewer)


def _reread_expecting(character: Character, status: Status) -> Character:
    """Read it again under the lock: another tab or another person may have changed its status."""
    now = character.campaign.characters.filter(pk=character.pk).first()
    if now is None:
        raise Http404
    if now.status != status:
        raise ValidationError(
            _("This character has moved on. It is now: %(status)s.") % {"status": now.get_status_display()}
        )
    return now
