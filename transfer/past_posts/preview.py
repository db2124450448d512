"""What the GM is shown of the files before anything is added."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.text_lists import join_names
from posts import markup
from posts.reading.remote_pictures import without_remote_pictures
from posts.writing.plan import vocabulary
from rules.text import fold
from transfer.past_posts.pictures import Pictures, stand_in
from transfer.past_posts.plans import Plan, Step
from transfer.past_posts.readers import Directory
from transfer.past_posts.rows import Sheet

# Of each kind: the first posts, the private ones, those with a secret passage, and the corrected ones.
POSTS_SHOWN = 5
PICTURES_SHOWN = 4
WARNINGS_SHOWN = 50
READERS_SHOWN = 100
ROWLESS_SHOWN = 50


@dataclass(frozen=True)
class _Shown:
    step: Step
    name: str
    html: SafeString
    readers: str
    changes: str


def html(sheet: Sheet, plan: Plan, pictures: Pictures) -> str:
    warnings, steps = [*sheet.warnings, *plan.warnings], [step for step in plan.steps if step.writes]
    kinds: list[Callable[[Step], object]] = [
        lambda step: step.origin is None,
        lambda step: step.is_private,
        lambda step: step.passages,
        lambda step: step.changes,
        _is_published,
        lambda step: step.past_post.pictures,
    ]
    chosen = {id(step) for kind in kinds for step in islice(filter(kind, steps), POSTS_SHOWN)}
    drawer = _Drawer(plan, pictures)
    context = {
        "sheet": sheet,
        "plan": plan,
        "people": plan.people.values(),
        "readers": unknown_readers(plan),
        "warnings": warnings[:WARNINGS_SHOWN],
        "more_warnings": max(len(warnings) - WARNINGS_SHOWN, 0),
        "private": sum(step.is_private for step in steps),
        "with_passages": sum(bool(step.past_post.passages) for step in steps),
        "published": sum(map(_is_published, steps)),
        "rowless": plan.rowless_posts(ROWLESS_SHOWN),
        "posts": [drawer.shown(step) for step in steps if id(step) in chosen],
    }
    return render_to_string("transfer/past_posts/preview.html", context)


def unknown_readers(plan: Plan) -> dict[str, str]:
    """The names that read secrets and are no character's, with what the GM has chosen for each so far."""
    known = {*plan.by_name, *plan.remembered, *map(fold, plan.speakers)}
    names = Directory(dict.fromkeys(known, "")).strangers(plan.past_posts)
    return {name: plan.choices.get(folded, "") for folded, name in islice(names.items(), READERS_SHOWN)}


def _is_published(step: Step) -> bool:
    return bool(step.origin and step.origin.private and not step.is_private)


class _Drawer:
    def __init__(self, plan: Plan, pictures: Pictures) -> None:
        self.plan, self.pictures, self.pictures_shown = plan, pictures, 0
        self.names = {key: person.name for key, person in plan.people.items()}
        self.names |= {one.key: one.name for one in plan.speakers.values() if one.key not in self.names}

    def shown(self, step: Step) -> _Shown:
        readers = (
            self._readers(frozenset() if step.past_post.sealed else step.to or frozenset()) if step.is_private else ""
        )
        name = self.names[step.speaker] if step.speaker else _("Narrator")
        return _Shown(step, name, self._html(step), readers, join_names(list(_changes(step))) if step.changes else "")

    def _readers(self, keys: frozenset[str]) -> str:
        names = [*sorted(self.names[key] for key in keys), pgettext("among the readers of an imported post", "the GM")]
        return _("Only for %(readers)s") % {"readers": join_names(names)}

    def _html(self, step: Step) -> SafeString:
        written = markup.parse(step.past_post.text, vocabulary(self.plan.viewer.campaign.system))
        rendered = written.render_references()

        def secret(slot: str) -> str:
            piece = rendered.passages[slot]
            return format_html(
                '<div class="passage passage-{}" role="note"><span class="passage-for">{}</span> {}</div>',
                "inline" if piece.inline else "block",
                self._readers(step.passages[slot]) if slot in step.passages else _("In secret"),
                mark_safe(markup.fill(piece.html, secret)),
            )

        html = markup.fill(rendered.body.html, secret)
        for id in step.past_post.pictures:
            # They have no address yet, and each makes the page heavier.
            self.pictures_shown += 1
            data = self.pictures.path_of(id).read_bytes() if self.pictures_shown <= PICTURES_SHOWN else b""
            html = html.replace(f'src="{stand_in(id)}"', f'src="data:image/webp;base64,{b64encode(data).decode()}"')
        # Whoever wrote the file must not learn from a picture that it was opened, nor by whom.
        return mark_safe(without_remote_pictures(html))


def _changes(step: Step) -> Iterator[str]:
    words = {
        "text": _("text"),
        "date": _("date"),
        "speaker": _("character"),
        "readers": pgettext("what an import corrects", "readers"),
    }
    return (word for change, word in words.items() if change in step.changes)
