"""`[entregar La carta, a Ana]`: a clue or a handout reaches some characters, and nobody else hears of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules.belongings import Handout
from rules.dice import Dice
from rules.effects.naming import written
from rules.refusals import Refusal, refusal
from rules.results import Note, Ref, Result, note
from rules.tags.kinds import Choice
from rules.tags.names import Names, exact, pick
from rules.tags.pieces import unquote
from rules.tags.verbs import AS, Acting, Clause, Command, Verb
from rules.tags.who import Group, Who
from rules.words import Words
from rules.world import World

A_HANDOUT = Words("una pista o un documento", "a clue or a handout")
TO_WORD = Words("a", "to", ("para", "al"))
TO: Clause[Group] = Clause("receivers", TO_WORD, Who(), usual=True)


class OneHandout:
    widget = "one"
    expected = A_HANDOUT

    def parse(self, text: str, names: Names[Any]) -> Handout:
        options = [(one.title, one) for one in self._options(names)]
        former = [(title, one) for _, one in options for title in one.former_titles]
        # A player's own tag finds no former title, which she may never have been meant to read.
        if (names.author.gm or names.entry) and not exact(unquote(text), options) and exact(unquote(text), former):
            options = former
        return pick(text, options, A_HANDOUT, prefixes=not names.entry)

    def write(self, value: Handout, language: str) -> str:
        return written(value.title, language)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(one.title) for one in self._options(names) if not one.public]

    def _options(self, names: Names[Any]) -> Iterable[Handout]:
        return (one for one in names.world.handouts.values() if names.author.gm or one.known)


def with_holders(world: World[Any], key: str, holders: frozenset[str]) -> World[Any]:
    return replace(world, handouts={**world.handouts, key: replace(world.handouts[key], holders=holders)})


def _giver(command: Command) -> str | None:
    """An entry gives from nothing, as the narrator does, unless its tag says `como`."""
    return None if command.entry and not command.has(AS) else command.actor_id


def _receivers(world: World[Any], command: Command) -> list[str]:
    """With nobody named, it is for an entry's user, or for those who read the secret in which the tag stands."""
    if group := command.get(TO):
        named = [one.id for one in group.of(world)]
        return [id for id in named if not command.behind or id in (command.addressed or ())]
    if command.entry:
        return [command.entry.user] if command.entry.user else []
    return [one.id for one in world.cast if not one.npc and one.id in (command.addressed or ())]


def _check(world: World[Any], command: Command) -> Refusal | None:
    handout, gm = world.handouts[command.subject.key], command.author.gm
    if handout.public:
        return refusal("handout.public", name=handout.title)
    if not gm and not command.actor_id:
        return refusal("actor.needed", word=command.verb.words)
    if not gm and command.actor not in handout.holders | handout.readers:
        return refusal("use.not_had", who=Ref(command.actor), name=handout.title)
    # A player always names them, or the card would tell her who knows a language.
    if not command.has(TO) and not (command.entry or (gm and command.addressed is not None)):
        return refusal("handout.to_whom")
    return refusal("oneself") if not gm and _receivers(world, command) == [command.actor] else None


def _hand(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    """The card is the same whether or not they had it already, which is no business of the giver's."""
    handout, giver = world.handouts[command.subject.key], _giver(command)
    receivers = [id for id in _receivers(world, command) if id != giver]
    title = note("handout.passed" if giver else "handout", giver, name=handout.title)
    if not receivers:
        return world, Result(title, (note("handout.nobody"),), hidden=True)
    if command.has(TO):
        gist: tuple[Note, ...] = (note("handout.to", targets=tuple(map(Ref, receivers))),)
    else:
        # Who else reads the passage's language is not for each of them to know.
        gist = tuple(Note("handout.to", {"targets": (Ref(id),)}, among=(id,)) for id in receivers)
    readers = (*receivers, giver) if giver else tuple(receivers)
    result = Result(title, gist, (note("handout.read", page=handout.key),), readers=readers, hidden=True)
    return with_holders(world, handout.key, handout.holders.union(receivers)), result


HAND_OUT = Verb(
    "handout",
    Words("entregar", "deliver"),
    _check,
    _hand,
    subject=OneHandout(),
    clauses=(TO,),
    acting=Acting.MAYBE,
    example=Words("entregar La carta, a Luis", "deliver The letter, to Luis"),
)
