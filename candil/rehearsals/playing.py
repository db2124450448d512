"""Playing one case, and comparing what happened with what it expects."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import transaction
from django.test import Client
from django.utils import translation

from candil.rehearsals.cases import Case, unknown_keys
from candil.rehearsals.maps import lay_out
from candil.rehearsals.stage import GM, Stage, someone
from characters.rehearsal import CastError, expected_value
from characters.roster import Roster
from posts import markup, worlds
from posts.models import Post, Scene
from posts.reading.rendering import render_posts
from posts.wording import Wording, as_text
from posts.writing.asides import may_be_text
from posts.writing.draft import PostRefused
from rules.book.entries import Power
from rules.dice import ScriptedDice, ScriptError
from rules.reach import square_of
from rules.results import Result
from rules.text import fold
from rules.words import spell
from rules.world import World

FIGURES = ("pool", "successes", "total", "damage", "outcome")
# Keys, tokens and microseconds, which may hold any number.
_BY_CHANCE = re.compile(r"\w{10,}|\.\d{6}\b")


@dataclass(frozen=True)
class Miss:
    post: int  # from 1; 0 is the case's set-up
    key: str
    expected: object
    got: object

    def __str__(self) -> str:
        where = f"post {self.post}" if self.post else "set-up"
        return f"{where}: {self.key}: expected {self.expected!r}, got {self.got!r}"


@dataclass
class Report:
    misses: list[Miss] = field(default_factory=list)
    # What happened in each post that expects nothing.
    told: list[str] = field(default_factory=list)


def play_case(case: Case) -> Report:
    """It leaves nothing behind."""
    report, number = Report(), 0
    with translation.override("es"), transaction.atomic():
        try:
            stage, scene = _set_up(case)
            for number, post in enumerate(case["post"], 1):
                _play_post(stage, scene, number, post, report)
        except ScriptError as error:
            report.misses.append(Miss(number, "dice", case["post"][number - 1].get("dice", []), str(error)))
        except CastError as error:
            report.misses.append(Miss(number, "case", "only known keys and possible values", str(error)))
        transaction.set_rollback(True)
    return report


def _checked(table: Any, shape: Mapping[str, type], required: tuple[str, ...]) -> Any:
    if not isinstance(table, dict):
        raise CastError(f"expected a table, not {table!r}")
    if unknown := unknown_keys(table, shape):
        raise CastError(f"unknown key {unknown[0]!r}")
    for key, kind in shape.items():
        if (key in table or key in required) and not isinstance(table.get(key), kind):
            raise CastError(f"{key!r} is missing or is not a {kind.__name__}")
    return table


def _set_up(case: Case) -> tuple[Stage, Scene]:
    shape = {
        "name": str,
        "system": str,
        "options": dict,
        "packs": list,
        "book": dict,
        "cast": dict,
        "map": str,
        "post": list,
    }
    _checked(case, shape, ("system", "post"))
    stage = Stage.set(someone(), case["system"], case.get("options", {}))
    if "book" in case or "packs" in case:
        stage.write_book(case.get("book", {}), case.get("packs", ()))
    for name, keys in case.get("cast", {}).items():
        if not isinstance(keys, dict):
            raise CastError(f"cast.{name} must be a table, such as {{ fuerza = 3 }}")
        stage.cast(name, {key: value for key, value in keys.items() if key != "at"})
    scene = stage.scene("Ensayo", stage.characters)
    places = {name: keys["at"] for name, keys in case.get("cast", {}).items() if "at" in keys}
    if "map" in case or places:
        lay_out(stage, scene, case.get("map", ""), places)
    return stage, scene


def _play_post(stage: Stage, scene: Scene, number: int, post: Case, report: Report) -> None:
    _checked(post, {"as": str, "text": str, "dice": list, "to": list, "as_text": bool, "expect": dict}, ("as", "text"))
    if not all(isinstance(face, int) for face in post.get("dice", ())):
        raise CastError("dice are whole numbers")
    dice = ScriptedDice(post.get("dice", ()))
    try:
        played = _Played(stage, scene, _publish(stage, scene, post, dice))
    except PostRefused as refused:
        wording = Wording(Roster.of(stage.viewer(post["as"])))
        message = " ".join(as_text(wording.refusal(reason)) for reason in refused.mistakes)
        played = _Played(stage, scene, None, message, sorted({reason.code for reason in refused.mistakes}))
    if "expect" not in post:
        report.told.append(f"post {number}: {played.story()}")
    expect = {"refused": "refusal" in post["expect"]} | post["expect"] if "expect" in post else {}
    misses = [Miss(number, *miss) for key, value in expect.items() for miss in played.compare(key, value)]
    if dice.left and not any(miss.key == "refused" for miss in misses):
        misses.insert(0, Miss(number, "dice", post["dice"], f"only {dice.drawn} drawn"))
    report.misses += misses


def _publish(stage: Stage, scene: Scene, post: Case, dice: ScriptedDice) -> Post:
    """With `as_text`, it takes each offer to publish a bracket as text. Raises PostRefused."""
    text = post["text"]
    while True:
        try:
            return stage.post(scene, post["as"], text, dice, post.get("to"))
        except PostRefused as refused:
            offers = [mistake.span[0] for mistake in refused.mistakes if mistake.span and may_be_text(text, mistake)]
            if not (post.get("as_text") and offers):
                raise
            text = markup.escape_at(text, offers[0])


@dataclass
class _Played:
    stage: Stage
    scene: Scene
    post: Post | None
    refusal: str = ""
    codes: list[str] = field(default_factory=list)

    @cached_property
    def results(self) -> list[Result]:
        return [card.event.result for card in self.post.cards.filter(quoted=False)] if self.post else []

    @cached_property
    def world(self) -> World[Any]:
        return worlds.load_world(self.stage.viewer(GM), self.scene)

    def story(self) -> str:
        if not self.post:
            return f"refused: {self.refusal} ({', '.join(self.codes)})"
        return as_text(render_posts(self.stage.viewer(GM), self.scene, [self.post])[0].html.replace("<div", " <div"))

    def compare(self, key: str, expected: Any) -> Iterator[tuple[str, object, object]]:
        if key in ("sees", "hides") and isinstance(expected, dict):
            yield from self._compare_pages(key, expected)
        elif key == "says":
            if fold(str(expected)) not in fold(self.refusal):
                yield key, expected, self.refusal
        elif key == "refused":
            if expected is not (self.post is None):
                yield key, expected, self.refusal or False
        elif key == "refusal" and not isinstance(expected, dict):
            # Every reason counts, or a typo in a second tag would pass.
            wanted = set(map(str, expected if isinstance(expected, list) else [expected]))
            if self.post is None and wanted != set(self.codes):
                yield key, expected, f"{', '.join(self.codes)}: {self.refusal}"
        elif key == "stash":
            if expected != (stash := {spell(thing.name, "es"): thing.amount for thing in self.world.stash}):
                yield key, expected, stash
        elif isinstance(expected, dict):
            for name, value in expected.items():
                if not _same(value, got := self._sheet(key, name)):
                    yield f"{key}.{name}", value, got
        elif not _same(expected, got := self._figure(key)):
            yield key, expected, got

    def _figure(self, key: str) -> object:
        if key == "rolls":
            return len(self.results)
        if key == "order":
            fighters = self.world.fight.fighters if self.world.fight else ()
            return [self.world[fighter.id].name for fighter in fighters if fighter.initiative is not None]
        if key == "cast":
            return [character.name for character in self.world.cast]
        if key not in FIGURES:
            raise CastError(f"unknown key {key!r} in expect")
        figure = getattr(self.results[-1].figures, key) if self.results else None
        return str(figure) if isinstance(figure, str) else figure

    def _sheet(self, name: str, key: str) -> object:
        character = self.world[self.stage.character(name).key]
        if key == "conditions":
            return [spell(borne.name, "es") for borne in character.conditions]
        if key == "items":
            return {spell(thing.name, "es"): thing.amount for thing in character.things}
        if key == "powers":
            return [spell(power.name, "es") for one in character.powers if (power := self.world.book.get(Power, one))]
        if key == "controller":
            return "gm" if character.npc or character.seized else "player"
        if key == "at":
            return str(square_of(self.world, character.id) or "")
        if key == "counters":
            return {counter.name: counter.value for counter in character.counters}
        return character.xp if key == "xp" else expected_value(self.world, character.id, key)

    def _compare_pages(self, key: str, expected: Mapping[str, Any]) -> Iterator[tuple[str, object, object]]:
        for name, texts in expected.items():
            client = Client(headers={"host": "localhost"})
            client.force_login(self.stage.viewer(name).user)  # type: ignore[arg-type]
            response = client.get(self.scene.get_absolute_url(), secure=True)
            if response.status_code != 200:
                yield f"{key}.{name}", "the scene's page", f"status {response.status_code}"
                continue
            html = response.content.decode()
            # Only markup stays escaped: a secret with an apostrophe must not pass for hidden.
            html += html.replace("&#x27;", "'").replace("&quot;", '"').replace("&amp;", "&")
            for text in [texts] if isinstance(texts, str) else texts:
                searched = _BY_CHANCE.sub(" ", html) if str(text).isdigit() else html
                found = str(text) in searched or (key == "sees" and str(text) in as_text(html))
                if found != (key == "sees"):
                    yield f"{key}.{name}", text, "on the page" if found else "not on the page"


def _same(expected: object, got: object) -> bool:
    return expected == got and isinstance(expected, bool) == isinstance(got, bool)
