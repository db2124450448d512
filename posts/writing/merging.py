"""Putting together what two tabs or devices have done to one draft."""

from dataclasses import replace

from posts.writing.draft import Writing
from posts.writing.resuming import narrowest


def merged(stored: Writing, sent: Writing) -> Writing | None:
    """The stored draft with what the sender changed, or None if its author has to choose between the two."""
    if sent.follows is None or stored.revision in sent.follows:
        return sent
    mine, theirs = sent.changed_since(sent.base), stored.changed_since(sent.base)
    both = replace(
        sent,
        voice=sent.voice if "voice" in mine else stored.voice or sent.voice,
        to=sent.to if "to" in mine else stored.to,
        next=sent.next if "next" in mine else stored.next,
    )
    if not stored.text.strip():
        # The only words at stake are the sender's, so the other tab may narrow their readers and no more.
        narrowed = "to" in theirs and narrowest(stored.to, sent.to) == stored.to
        return replace(both, to=stored.to if narrowed else sent.to)
    if not sent.text.strip():
        mine.discard("text")
    if "text" not in mine:
        both = replace(both, text=stored.text, key=stored.key)
    elif "text" in theirs and stored.text.strip() not in sent.text:
        return None
    # Words that were typed for some readers never go to others because of a tab that had not seen them.
    for side, changed in ((sent, mine), (stored, theirs)):
        if changed & {"text", "to"} and narrowest(both.to, side.to) != both.to:
            return None
    return both
