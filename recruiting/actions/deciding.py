"""The GM's answer to an application."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import actions as campaign_actions
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.models import Member
from characters.actions import drafts
from characters.actions.manage import hand_over
from characters.actions.texts import write_texts
from characters.models import Character
from posts import access as post_access
from posts.actions.scenes import Casting, change_scene
from posts.markup.public import shown
from posts.models import Scene
from recruiting import access, proposals
from recruiting.actions.applications import add_message, reread
from recruiting.models import Advert, Application, State

# Besides these, a seat may come with an unplayed character, by its key.
PROPOSED, PROPOSED_DRAFT, NO_CHARACTER = "proposed", "proposed-draft", "none"


@dataclass(frozen=True)
class Seating:
    character: str = NO_CHARACTER
    # The fingerprint of the proposed character that the GM read.
    seen: str = ""
    scenes: Iterable[Scene] = ()


@transaction.atomic
def decide(viewer: Viewer, application: Application, state: State, note: str = "") -> None:
    """Decline it, or put it on the waiting list."""
    application = _undecided(viewer, application, declining=state == State.DECLINED)
    if application.state != state or note:
        add_message(cast(User, viewer.user), application, note, shown(note).html, state=state)


@transaction.atomic
def accept(viewer: Viewer, application: Application, seating: Seating, note: str = "") -> Member:
    """Seat the applicant. If their character is refused, nothing has changed."""
    application = _undecided(viewer, application)
    member = campaign_actions.seat_player(viewer, application.user)
    viewer.memo.clear()
    try:
        character = _character_for(viewer, application, member, seating)
    except ValidationError as refusal:
        advice = _("You can seat them with the character unfinished, and change it afterwards.")
        raise TableError(" ".join([*refusal.messages, advice])) from None
    if character:
        for scene in seating.scenes:
            _add_to_cast(viewer, scene, character)
    Advert.objects.filter(pk=application.advert_id, seats__gt=0).update(seats=F("seats") - 1)
    add_message(cast(User, viewer.user), application, note, shown(note).html, state=State.ACCEPTED)
    return member


def _add_to_cast(viewer: Viewer, scene: Scene, character: Character) -> None:
    scene.refresh_from_db()
    if not scene.private and not scene.whole_party:
        keys = [*dict.fromkeys([*post_access.cast(viewer, scene), character.key])]
        casting = Casting(keys, whole_party=False, flashback=scene.flashback)
        change_scene(viewer, scene, scene.title, scene.summary, casting)


def _undecided(viewer: Viewer, application: Application, *, declining: bool = False) -> Application:
    campaign_actions.lock_as_gm(viewer)
    application = reread(cast(User, viewer.user), application)
    # A block can come into force with nothing to close the application, as when a suspended GM returns.
    if not (access.can_decide(application) or (declining and application.is_pending)):
        state = application.get_state_display().lower()
        raise TableError(_("This application can no longer be answered: %(state)s.") % {"state": state})
    return application


def _character_for(viewer: Viewer, application: Application, member: Member, seating: Seating) -> Character | None:
    """Give the new player their character. Returns it if it is in play."""
    if seating.character == NO_CHARACTER:
        return None
    if seating.character not in (PROPOSED, PROPOSED_DRAFT):
        if (character := access.unplayed_characters(viewer).filter(key=seating.character).first()) is None:
            raise TableError(_("That character has just been given to someone else. Choose again."))
        hand_over(viewer, character, npc=False, player=member)
        return character
    if seating.seen != proposals.fingerprint(application):
        raise TableError(_("The character has changed since you opened this page. Read it again before you accept."))
    answers = dict(application.character)
    texts = {name: answers.pop(name) for name in proposals.TEXTS if name in answers}
    character = drafts.start(viewer, answers.pop("name"), member)
    write_texts(viewer, character, **texts)
    drafts.save_answers(viewer, character, answers)
    if seating.character == PROPOSED_DRAFT:
        return None
    drafts.submit(viewer, character, anyway=True)
    return character
