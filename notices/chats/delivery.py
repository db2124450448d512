"""Sending a campaign's news to its chat. The news is read as it goes, so a deleted post is never announced."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation

from campaigns.access import Viewer
from campaigns.ledger.models import Ledger
from notices import storage
from notices.chats import access, messages, news
from notices.chats.dialects import DIALECTS
from notices.chats.models import Announced, Chat
from notices.models import Kind, Notice
from notices.outbox import hosts, queue, sending
from notices.outbox.lanes import LanesLoop
from notices.outbox.queue import Outcome
from posts.models import Post, Scene

# A service that is down for a minute is no news for the GM.
QUIET_FAILURES = 2
# In a lively scene, what comes within this time goes together. Telegram takes 20 messages a minute in a group.
COOLDOWN = timedelta(seconds=10)
# A service may quote the address in its complaint.
_TOKEN = re.compile(r"[\w:-]{20,}")


class ChatLoop(LanesLoop):
    name = "chats"

    def due(self, now: datetime) -> list[tuple[str | None, int]]:
        behind = Q(campaign__ledger__sequence__gt=F("sequence")) & (Q(wake_at=None) | Q(wake_at__lte=now))
        chats = Chat.objects.filter(queue.free(now), behind | Q(testing=True), campaign__deleted_at=None)
        rows = chats.order_by("failures", "pk").values_list("pk", "address", "service")
        return [(hosts.entry_for(address, service), pk) for pk, address, service in rows]

    def deliver(self, pk: int, now: datetime) -> None:
        row = Chat.objects.filter(pk=pk, campaign__deleted_at=None)
        if not queue.claim(row, now) or not (chat := row.select_related("campaign", "by").first()):
            return
        # Read first: under the campaign's lock, everything up to this number has been committed.
        sequence = Ledger.objects.filter(campaign=pk).values_list("sequence", flat=True).first() or 0
        if chat.is_orphaned:
            row.update(sequence=sequence, testing=False, quiet_until=None)
            _tell_the_gms(chat, now)
            return
        with translation.override(chat.language), timezone.override(chat.time_zone):
            if _send_test(chat, now) != Outcome.TRY_AGAIN and _send_news(chat, sequence, now) != Outcome.TRY_AGAIN:
                row.update(quiet_until=None)


def _send_test(chat: Chat, now: datetime) -> Outcome:
    if not chat.testing:
        return Outcome.NOTHING_TO_SAY
    outcome = _send(chat, messages.test(chat), [], now)
    _unchanged(chat).update(testing=False)
    return outcome


def _send_news(chat: Chat, sequence: int, now: datetime) -> Outcome:
    viewer = access.whole_table(chat.campaign)
    posts = news.posts_since(viewer, chat.sequence, now - queue.GIVE_UP_AFTER).filter(sequence__lte=sequence)
    # A chat cannot be taken back, so each author has a moment to delete a post that was meant to be private.
    young = posts.filter(created_at__gt=now - storage.GRACE).order_by("sequence").first()
    for scene in news.scenes_to_check(viewer, chat, posts):
        if _announce(chat, viewer, scene, posts.filter(scene=scene), now) == Outcome.TRY_AGAIN:
            return Outcome.TRY_AGAIN
    if young:
        _unchanged(chat).update(
            sequence=young.sequence - 1, wake_at=max(young.created_at + storage.GRACE, now + COOLDOWN)
        )
    else:
        _unchanged(chat).update(sequence=sequence, wake_at=None)
    return Outcome.SENT


def _announce(chat: Chat, viewer: Viewer, scene: Scene, posts: QuerySet[Post], now: datetime) -> Outcome:
    told = Announced.objects.filter(chat=chat, scene=scene).first() or Announced(chat=chat, scene=scene)
    posts = posts.filter(sequence__gt=told.sequence)
    young = posts.filter(created_at__gt=now - storage.GRACE).first()
    ripe = posts.filter(sequence__lt=young.sequence) if young else posts
    found = news.News(scene, news.latest(viewer, scene, ripe) if chat.posts else [])
    # Whose move it is waits for the post that caused it.
    if not young:
        moves = list(news.moves(viewer, scene, now))
        found.moves = _worth_saying(chat, [move for move in moves if move.mark not in told.marks])
        told.marks = [move.mark for move in moves]
    outcome = Outcome.NOTHING_TO_SAY
    if found.posts or found.moves:
        mentioned = sorted({one for move in found.moves for one in move.discord_ids})
        outcome = _send(chat, messages.about(chat, found), mentioned, now)
    if outcome != Outcome.TRY_AGAIN and _unchanged(chat).exists():
        told.sequence = ripe.values_list("sequence", flat=True).last() or told.sequence
        told.save()
    return outcome


def _worth_saying(chat: Chat, moves: Sequence[news.Move]) -> list[news.Move]:
    """A reminder says all that its move would."""
    reminders = [move for move in moves if move.reminder and chat.deadlines]
    reminded = {(move.name, move.why) for move in reminders}
    plain = [move for move in moves if chat.moves and not move.reminder and (move.name, move.why) not in reminded]
    return [*reminders, *(move if chat.deadlines else replace(move, deadline=None) for move in plain)]


def _unchanged(chat: Chat) -> QuerySet[Chat]:
    """The chat's row, unless the GM has given another address while this one was being waited for."""
    return Chat.objects.filter(pk=chat.pk, address=chat.address, room=chat.room)


def _send(chat: Chat, text: str, mentioned: Sequence[str], now: datetime) -> Outcome:
    dialect = DIALECTS[chat.service]
    reply = dialect.send(chat, text, mentioned, now)
    said = " ".join(dialect.complaint(reply).split()) if reply.problem else ""
    sending.record(_unchanged(chat), chat.failures, reply, now)
    _unchanged(chat).update(said=_TOKEN.sub("…", said)[:200] if said.isprintable() and "<" not in said else "")
    if reply.outcome == Outcome.SENT:
        Notice.objects.filter(member__campaign=chat.pk, kind=Kind.CHAT_FAILING).delete()
    elif not chat.testing and (reply.outcome == Outcome.REFUSED or chat.failures >= QUIET_FAILURES):
        _tell_the_gms(chat, now)
    return reply.outcome


def _tell_the_gms(chat: Chat, now: datetime) -> None:
    """Once, until the chat works again."""
    told = Notice.objects.filter(member__campaign=chat.pk, kind=Kind.CHAT_FAILING).values("member")
    gms = chat.campaign.members.gms().exclude(pk__in=told)
    storage.tell(gms, Kind.CHAT_FAILING, chat.pk, now)
