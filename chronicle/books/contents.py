"""What goes in a book, in order. Everything comes through the same checks as the site's pages."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from django.db.models import Min
from django.template.loader import get_template
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.text_lists import join_names
from characters import access as character_access
from characters.models import Character
from characters.roster import Roster
from chronicle import access
from chronicle.books import pictures
from chronicle.books.cards import PrintedCards
from chronicle.models import Page
from chronicle.pages import rendering
from jobs.progress import Progress, unwatched
from posts import access as post_access
from posts.models import Scene
from posts.reading.rendering import render_posts

POSTS_AT_ONCE = 50


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    # Its HTML, a little at a time. A portrait is a span with `data-portrait`, for each format to fill in.
    pieces: Callable[[], Iterator[str]]
    inside: list["Section"] = field(default_factory=list)


class Book:
    def __init__(self, viewer: Viewer, origin: str, progress: Progress = unwatched) -> None:
        self.viewer, self.campaign, self.roster = viewer, viewer.campaign, Roster.of(viewer)
        # The site's address, for links that lead back to it.
        self.origin = origin
        self.progress, self.posts_done = progress, 0

    @cached_property
    def cover(self) -> str | None:
        return pictures.upload_at(self.viewer, self.campaign.cover_url)

    @cached_property
    def post_count(self) -> int:
        return access.posts(self.viewer).count()

    @cached_property
    def dates(self) -> tuple[datetime, datetime] | None:
        """The dates of the first and the last post that this reader sees."""
        moments = access.posts(self.viewer).order_by("created_at").values_list("created_at", flat=True)
        first, last = moments.first(), moments.last()
        return (first, last) if first and last else None

    @cached_property
    def pages(self) -> dict[str, Section]:
        """The campaign's pages and clues, by their address on the site."""
        return {
            page.get_absolute_url(): Section(f"page-{page.key}", page.title, partial(self._page, page))
            for _kind, pages in rendering.pages_by_kind(self.viewer)
            for page in pages
        }

    @cached_property
    def contents(self) -> list[Section]:
        sections = []
        if access.characters(self.viewer):
            sections.append(Section("cast", _("Cast of characters"), self._cast))
        for at, (chapter, scenes) in enumerate(groupby(access.story(self.viewer), lambda scene: scene.chapter)):
            inside = [self._section(scene) for scene in scenes]
            if chapter:
                opening = partial(_rendered, "part", title=chapter.title, recap=chapter.recap_html)
                sections.append(Section(f"part-{at}", chapter.title, opening, inside))
            else:
                sections += inside
        appendices = list(self.pages.values())
        talk = (scene for scene in access.scenes(self.viewer) if scene.out_of_character)
        appendices += [self._section(scene) for scene in talk if post_access.posts(self.viewer, scene).exists()]
        if appendices:
            title = _("Appendices")
            sections.append(Section("appendices", title, partial(_rendered, "part", title=title), appendices))
        return sections

    @property
    def sections(self) -> list[Section]:
        return [one for section in self.contents for one in (section, *section.inside)]

    def title_page(self) -> str:
        return "".join(_rendered("title", book=self))

    def table_of_contents(self, address: Callable[[Section], str]) -> str:
        def entries(sections: list[Section]) -> list[dict[str, Any]]:
            return [{"title": one.title, "href": address(one), "inside": entries(one.inside)} for one in sections]

        return "".join(_rendered("contents", entries=entries(self.contents)))

    def _section(self, scene: Scene) -> Section:
        return Section(f"scene-{scene.key}", str(scene), partial(self._scene, scene))

    def _cast(self) -> Iterator[str]:
        rows = {character.key: character for character in self.campaign.characters.all()}
        seats = {seat.pk: seat.name for seat in self.campaign.members.select_related("user")}
        written = access.posts(self.viewer).exclude(author__role=Role.GM).values_list("character", "author")
        players: dict[int | None, list[int | None]] = defaultdict(list)
        for character, author, _since in written.annotate(since=Min("sequence")).order_by("since"):
            players[character].append(author)

        def played_by(row: Character) -> str:
            return join_names(seats[pk] for pk in dict.fromkeys([*players[row.pk], row.player_id]) if pk)

        people = [
            {
                "key": key,
                "name": name,
                "portrait": self.roster.portrait_url(key),
                "player": "" if rows[key].npc else played_by(rows[key]),
                "description": character_access.texts(self.viewer, rows[key])["description"],
            }
            for key, name in access.characters(self.viewer)
        ]
        return _rendered("cast", people=people)

    def _scene(self, scene: Scene) -> Iterator[str]:
        yield from _rendered("scene", scene=scene)
        posts = post_access.posts(self.viewer, scene).select_related("author__user").defer("text", "plain")
        remaining = posts
        while some := list(remaining[:POSTS_AT_ONCE]):
            remaining = posts.filter(sequence__gt=some[-1].sequence)
            yield from _rendered("posts", posts=render_posts(self.viewer, scene, some, PrintedCards))
            self.posts_done += len(some)
            self.progress(self.posts_done, self.post_count)

    def _page(self, page: Page) -> Iterator[str]:
        return _rendered("page", page=page, html=rendering.page_html(self.viewer, page, page.passages.all()))


def _rendered(part: str, **context: Any) -> Iterator[str]:
    yield get_template(f"chronicle/book/parts.html#{part}").render(context)
