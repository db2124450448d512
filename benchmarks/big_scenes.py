"""Long fights and crowded scenes, for benchmarks/heavy.py and for the tests that count their queries."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from django.http import HttpResponse
from django.test import Client
from django.urls import reverse

from benchmarks.build import SeededDice
from benchmarks.maps import rooms
from benchmarks.timing import WrongAnswer
from campaigns.ids import new_key
from candil.rehearsals.maps import lay_out
from candil.rehearsals.stage import GM, Stage, someone
from posts.models import Fight, Post
from rules.grid import Square, shortest_way
from rules.limits import MAP_SIDE, TAGS_A_POST

Requests = Iterator[tuple[str, Callable[[], object]]]

SYSTEMS = {"wod": "WoD", "hitos": "Hitos"}


def holding(answer: HttpResponse, text: str, times: int = 1, status: int = 200) -> HttpResponse:
    if answer.status_code != status or answer.text.count(text) < times:
        raise WrongAnswer(f"Answered {answer.status_code} without {times} of {text!r}: {answer.text[-2000:]}")
    return answer


class BigScene:
    """One scene, with so many player characters and non-player characters."""

    def __init__(self, system: str, players: int, foes: int) -> None:
        self.stage, self.dice = Stage.set(someone(), system, {}), SeededDice(Random(0))
        self.players, self.foes = (
            [f"{word}{n:02}" for n in range(size)] for word, size in [("Pj", players), ("Pnj", foes)]
        )
        for name in self.players + self.foes:
            self.stage.cast(name, {"npc": name in self.foes})
        self.scene = self.stage.scene("El puerto", self.stage.characters)
        self.gm = Client()
        self.gm.force_login(self.stage.gm.user)
        holding(self.gm.get(self.url("scene")), "El puerto")

    def url(self, route: str) -> str:
        return reverse(f"posts:{route}", args=[self.stage.campaign.key, self.scene.key])

    def play(self, tags: list[str]) -> list[Post]:
        parts = (tags[at : at + TAGS_A_POST] for at in range(0, len(tags), TAGS_A_POST))
        return [self.stage.post(self.scene, GM, " ".join(part), self.dice) for part in parts]

    def fight(self, *, declared: bool) -> None:
        """Everyone attacks the next in line, and the round stays open."""
        names = self.players + self.foes
        for at in range(0, len(names), 20):
            self.play([f"[combate {', '.join(names[at : at + 20])}{', declarado' * (declared and not at)}]"])
        self.play(["[turno]"])
        self.play([f"[ataque {names[at - 1]}, como {name}]" for at, name in enumerate(names)])

    def ask(self, route: str, text: str, times: int = 1, **query: str) -> None:
        holding(self.gm.get(self.url(route), query), text, times)

    def click(self, do: str, **form: object) -> None:
        """A button of the tracker."""
        fight = Fight.objects.filter(scene=self.scene).first()
        form |= {"do": do, "key": new_key(), "round": fight.round if fight else 0}
        holding(self.gm.post(self.url("tracker"), form), "", status=302)

    def send(self, tag: str, **button: str) -> HttpResponse:
        """A post with as many tags as one may have."""
        tags = (tag.format(number) for number in range(TAGS_A_POST))
        form = {"text": " ".join(tags), "voice": "narrator", "key": new_key(), **button}
        page = self.gm.get(self.url("scene")).text
        hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page))
        return self.gm.post(self.url("reply"), hidden | form)

    def preview(self, tag: str, text: str, times: int) -> HttpResponse:
        return holding(self.send(tag, preview="yes"), text, times)

    def publish(self, tag: str) -> None:
        holding(self.send(tag), "", status=302)


def old_wound(later: int = 2000) -> Requests:
    for system, title in SYSTEMS.items():
        table, kind = BigScene(system, players=1, foes=0), " letal" * (system == "wod")
        hurt, heal = f"[daño Pj00, 1{kind}]", "[curar Pj00, 1]"
        wound = table.play([hurt])[0].cards.get().event
        # It never heals, so taking it back has to go through them all.
        table.play([hurt, heal] * (later // 2))
        url = reverse("posts:void", args=[table.stage.campaign.key, wound.key])
        form = {"reason": "Un error"}

        def look(table: BigScene = table, url: str = url, form: dict[str, str] = form) -> None:
            page = holding(table.gm.get(url), 'name="later"').text
            form["later"] = re.findall(r'name="later" value="([^"]*)"', page)[0]

        def void(table: BigScene = table, url: str = url, form: dict[str, str] = form, **button: str) -> None:
            holding(table.gm.post(url, form | button), "", status=302)

        yield f"{title}: the page that voids a wound, {later:,} events later", look
        yield f"{title}: taking back that wound alone", partial(void, wounds="")
        look()
        yield f"{title}: voiding it with all of them", void


def big_fight(fighters: int = 60) -> Requests:
    for system, title in SYSTEMS.items():
        table = BigScene(system, players=fighters // 2, foes=fighters // 2)
        everyone = list(table.stage.campaign.characters.values_list("key", flat=True))
        yield f"{title}: starting a fight of {fighters}", partial(table.click, "add", fighters=everyone)
        yield f"{title}: ending that fight", partial(table.click, "end")
        table.fight(declared=True)
        yield (
            f"{title}: the GM's tracker, {fighters} declarations",
            partial(table.ask, "tracker", "fighter-intent", fighters),
        )
        yield f"{title}: ending that round", partial(table.click, "round")
    yield f"Hitos: the builder, {fighters} fighters", partial(table.ask, "builder", "Pnj00", verb="attack")


def many_requests(characters: int = 30) -> Requests:
    # No two are alike.
    tags = {"wod": '[pedir todos, Astucia + Compostura, "{}"]', "hitos": '[pedir todos, terror horror, "{}"]'}
    for system, title in SYSTEMS.items():
        table = BigScene(system, players=characters, foes=0)
        name = f"{title}: a preview of {TAGS_A_POST} requests to {characters}"
        yield name, partial(table.preview, tags[system], "Pj00", TAGS_A_POST)
        yield f"{title}: publishing them", partial(table.publish, tags[system])


def long_walks(fighters: int = 60) -> Requests:
    """From one corner of the largest map to the other. No two start or end on the same square."""
    table, last = BigScene("wod", players=0, foes=fighters), MAP_SIDE - 2
    starts = [Square(at % 8, at // 8) for at in range(fighters)]
    lay_out(table.stage, table.scene, rooms(Random(0)), dict(zip(table.foes, starts, strict=True)))
    ends = [Square(last - start.column, last - start.row) for start in starts]

    def afresh(request: Callable[[], object]) -> Callable[[], object]:
        shortest_way.cache_clear()
        return request

    def declare() -> None:
        table.play([f"[mover hacia {end}, como {name}]" for name, end in zip(table.foes, ends, strict=True)])

    table.click("add", fighters=list(table.stage.campaign.characters.values_list("key", flat=True)), declared="on")
    declare()
    yield f"Ending a round of {fighters} declared walks across a map", afresh(partial(table.click, "round"))
    declare()
    yield "The same, with a tag", afresh(partial(table.play, ["[turno]"]))
    table.click("end")
    walks = [f"[mover {end}, como {name}]" for name, end in zip(table.foes[:TAGS_A_POST], ends, strict=False)]
    yield f"A post of {TAGS_A_POST} walks across a map", afresh(partial(table.play, walks))
