"""What a character's conditions, powers and items add up to, and who may know of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules.belongings import Borne, Secrecy, Thing
from rules.book import formulas
from rules.book.entries import SCORES, Being, Condition, Entry, Item, Lasting, Power, Usable
from rules.results import Note, Part, Sight, Veiled
from rules.text import fold
from rules.words import Name, same_name, spellings
from rules.world import Author, World

S = TypeVar("S")

# The characters whose players know of something, besides the GM. None is everyone.
Among = tuple[str, ...] | None


@dataclass(frozen=True)
class Holding:
    """An entry that works on a character now."""

    bearer: str
    entry: Lasting
    among: Among


def scores_of(world: World[Any], id: str) -> Mapping[str, int]:
    """Traits, scores and counters before any modifier, by each folded spelling."""
    if (scores_of, id) not in world.memo:
        counters = {fold(name): one.value for one in world[id].counters for name in spellings(one.label)}
        world.memo[scores_of, id] = counters | dict(world.system.scores(world, id))
    found: Mapping[str, int] = world.memo[scores_of, id]
    return found


def lookup(
    world: World[Any], user: str | None, target: str | None = None, roll: Mapping[str, int] | None = None
) -> formulas.Lookup:
    """What the names of a formula are worth. `roll` holds those of an entry's own roll."""

    def value(variable: formulas.Variable) -> int:
        if roll and not variable.of_target and variable.name in roll:
            return roll[variable.name]
        id = target if variable.of_target else user
        score = scores_of(world, id).get(variable.name, 0) if id else 0
        # In `dif {objetivo.CA}`, the target's armour and conditions count.
        if id and variable.of_target and world.system.is_defense(world, variable.name):
            return modified(world, id, "defense", score)
        return score

    return value


def conditions_of(world: World[Any], id: str) -> list[tuple[Borne, Condition | None]]:
    return [(borne, world.book.get(Condition, borne.entry)) for borne in world[id].conditions]


def powers_of(world: World[Any], id: str) -> list[Power]:
    """Those listed on the sheet, then those that its being and its ratings give."""
    being = world[id].being
    innate = (world.book.named(Power, name) for name in (being.powers if being else ()))
    listed = (world.book.get(Power, key) for key in world[id].powers)
    met = world.book.powers_met(scores_of(world, id)) if world.book.by_first_need else ()
    met = (power for power in met if not power.secret or world[id].typed.isdisjoint(map(fold, power.needs)))
    powers = {power.key: power for power in (*listed, *innate, *met) if power}
    return [power for power in powers.values() if _is_seen(world, keepers(power, id))]


def items_of(world: World[Any], id: str) -> list[Item]:
    found = (world.book.get(Item, thing.entry) for thing in world[id].things if thing.amount > 0)
    return list({item.key: item for item in found if item}.values())


def as_carried(world: World[Any], id: str, item: Item) -> Item:
    """A suit of armour does nothing in the pack of someone who wears a better one."""
    if not item.suit:
        return item
    read = lookup(world, id)

    def protection(suit: Item) -> int:
        return _sum((suit.modifiers.get(key, 0) for key in ("defense", "armour")), read)

    worn = max((one for one in items_of(world, id) if one.suit), key=protection, default=item)
    return item if item.key == worn.key else replace(item, modifiers={}, again={}, ways={}, immune=())


def _sum(amounts: Iterable[int | str], read: formulas.Lookup) -> int:
    return sum(n if isinstance(n, int) else formulas.parse(n).value(read) for n in amounts)


def usable(world: World[Any], id: str) -> list[Usable]:
    return [entry for entry in (*powers_of(world, id), *items_of(world, id)) if entry.can_be_used]


def name_of(world: World[Any], held: Borne | Thing) -> Name:
    entry = world.book.get(Entry, held.entry)
    return entry.name if entry else held.name


def secrecy_of(world: World[Any], borne: Borne) -> Secrecy:
    """The stricter of how it was set and what its entry says."""
    entry = world.book.get(Condition, borne.entry)
    if borne.secrecy is Secrecy.BEARER or (entry and entry.secret_from_bearer):
        return Secrecy.BEARER
    return Secrecy.TABLE if entry and entry.secret else borne.secrecy


def witnesses(world: World[Any], id: str, borne: Borne) -> Among:
    return {Secrecy.NONE: None, Secrecy.TABLE: (id,), Secrecy.BEARER: ()}[secrecy_of(world, borne)]


def keepers(entry: Entry | None, *ids: str | None) -> Among:
    """Who knows an entry that these characters have."""
    return tuple(filter(None, ids)) if entry and entry.secret else None


def veiled(entry: Entry, *ids: str | None) -> Name | Veiled:
    """The entry's name for a card or a refusal, where these characters have it."""
    among = keepers(entry, *ids)
    return entry.name if among is None else Veiled(entry.name, among, entry.noun)


def is_among(author: Author, among: Among) -> bool:
    return among is None or author.gm or not author.plays.isdisjoint(among)


def knows_condition(world: World[Any], author: Author, id: str, borne: Borne) -> bool:
    return is_among(author, witnesses(world, id, borne))


def knows_entry(world: World[Any], author: Author, entry: Entry) -> bool:
    if author.gm or not (entry.secret or (isinstance(entry, Condition) and entry.secret_from_bearer)):
        return True
    held = (one for id in author.plays & world.characters.keys() for one in holdings(world, id))
    stashed = any(thing.entry == entry.key for thing in world.stash)
    return stashed or any(one.entry.key == entry.key and is_among(author, one.among) for one in held)


def known_beings(world: World[Any], author: Author) -> list[Being]:
    return [being for being in world.book.all(Being) if knows_entry(world, author, being)]


def as_known_to(world: World[S], author: Author) -> World[S]:
    """The world without the conditions, powers and items that are kept from this author. Never store it."""
    if all(is_among(author, one.among) for id in world.characters for one in holdings(world, id)):
        return world
    seen = []
    for id, character in world.characters.items():
        things = (one for one in character.things if is_among(author, keepers(world.book.get(Item, one.entry), id)))
        conditions = (one for one in character.conditions if knows_condition(world, author, id, one))
        being = character.being if is_among(author, keepers(character.being, id)) else None
        seen.append(replace(character, conditions=tuple(conditions), things=tuple(things), being=being))
    return replace(world.put(*seen), seen_by=author.plays)


def _is_seen(world: World[Any], among: Among) -> bool:
    return among is None or world.seen_by is None or not world.seen_by.isdisjoint(among)


def holdings(world: World[Any], id: str) -> Sequence[Holding]:
    character = world[id]
    if not (character.conditions or world.book.entries):
        return ()
    if (holdings, id) not in world.memo:
        found = [
            Holding(id, entry or _improvised(borne), witnesses(world, id, borne))
            for borne, entry in conditions_of(world, id)
        ]
        items = (as_carried(world, id, item) for item in items_of(world, id))
        owned: list[Lasting] = [*filter(None, [character.being]), *powers_of(world, id), *items]
        world.memo[holdings, id] = found + [Holding(id, entry, keepers(entry, id)) for entry in owned]
    held: Sequence[Holding] = world.memo[holdings, id]
    return held


def _improvised(borne: Borne) -> Condition:
    return Condition(key="", name=borne.name, modifiers={"rolls": borne.modifier})


def forbidding(world: World[Any], id: str, what: str) -> list[Holding]:
    return [one for one in holdings(world, id) if isinstance(one.entry, Condition) and what in one.entry.forbids]


def forbids(world: World[Any], id: str, what: str) -> bool:
    return bool(forbidding(world, id, what))


def can_act(world: World[Any], id: str) -> bool:
    return world.system.can_act(world[id]) and not forbids(world, id, "action")


def is_immune(world: World[Any], id: str, harm: Name, own: str = "") -> bool:
    """`own` is the sheet's list of immunities, with commas."""
    kinds = (*own.split(","), *(kind for one in holdings(world, id) for kind in one.entry.immune))
    return any(same_name(kind, harm) for kind in kinds)


def matches(key: str, scores: Iterable[str], traits: Iterable[Name]) -> bool:
    """Whether a key of an entry's `modifiers` is one of these scores or traits."""
    return key in scores if key in SCORES else any(same_name(key, trait) for trait in traits)


def parts(world: World[Any], id: str, scores: Sequence[str], traits: Sequence[Name] = ()) -> Iterator[Part]:
    """One named part for each of the character's entries that adds to any of these."""
    for one in holdings(world, id):
        amounts = [amount for key, amount in one.entry.modifiers.items() if matches(key, scores, traits)]
        if value := _sum(amounts, lookup(world, id)):
            # Anyone can see a condition. Powers, items and what a formula reads belong to the sheet.
            plain = isinstance(one.entry, Condition)
            owner = None if plain and all(isinstance(amount, int) for amount in amounts) else id
            yield Part(one.entry.name, value, owner, private=not plain, among=one.among)


def score_parts(world: World[Any], id: str, score: str) -> list[Part]:
    return list(parts(world, id, (score,)))


def bonus(world: World[Any], id: str, score: str) -> int:
    return sum(part.value for part in parts(world, id, (score,)))


def modified(world: World[Any], id: str, score: str, base: int) -> int:
    """Modifiers take it no lower than 0."""
    return max(min(0, base), base + bonus(world, id, score))


def score_notes(world: World[Any], id: str, score: str) -> list[Note]:
    """A card's lines for what changes a score that the card gives as one figure."""
    return [
        Note(
            "modifier.score",
            {"name": part.name, "score": SCORES[score], "change": f"{part.value:+}".replace("-", "−")},
            id,
            Sight.SCORES if part.owner else Sight.ALL,
            part.among,
        )
        for part in score_parts(world, id, score)
    ]


def forbidding_notes(world: World[Any], id: str) -> list[Note]:
    """A card's lines for what has left a character with no defense."""
    held = forbidding(world, id, "defense")
    return [Note("condition.no_defense", {"name": one.entry.name}, id, among=one.among) for one in held]
