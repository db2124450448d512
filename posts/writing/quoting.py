from campaigns.access import Viewer
from characters.roster import Roster
from posts import markup
from posts.models import Post
from posts.writing.plan import vocabulary
from rules.refusals import Refused


def quotation(viewer: Viewer, post: Post, selection: str = "") -> str:
    """A post, or the words selected in it, with room to go on writing. Empty if nothing may be quoted.

    Every passage is left out, and every roll that is more secret than the post. A selection comes from the
    reader's own page, whose script has done the same.
    """
    if selection.strip():
        text = "\n".join(f"> {line}".rstrip() for line in selection.strip().splitlines())
    elif Roster.of(viewer).can_read(post.audience_id):
        cards = post.cards.select_related("event")
        shared = (card for card in cards if card.event.audience_id in (None, post.audience_id) and not card.event.blind)
        keys = {card.slot: card.event.key for card in shared}
        try:
            verbs = vocabulary(viewer.campaign.system, post.edition)
            text = markup.quote_source(post.text, verbs, keys, shown=post.plain)
        except Refused:
            # The post's markup is no longer accepted, so quote its plain text.
            text = f"> {markup.escaped(post.plain)}".rstrip("> ")
    else:
        text = ""
    return f"{text}\n\n" if text else ""
