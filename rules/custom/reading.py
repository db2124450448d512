"""From the `[sheet]` and `[check]` of a rulebook file to a Game."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from typing import Any

import msgspec

from rules.book import formulas
from rules.book.reading import BadBook, Mistake
from rules.common.plain_dice import ADVANTAGE, DISADVANTAGE
from rules.custom import tables
from rules.custom.game import NAMES, ROLES, SCORES, Check, Field, Game, Group, Sort, Verdict, Way, said
from rules.custom.shapes import mistake_in
from rules.custom.throws import expression_of
from rules.plain import looks_like_dice
from rules.refusals import Refused, refusal, refused
from rules.text import fold
from rules.words import Name, Words, same_name, spellings

# For a game with a sheet and no `[check]`.
USUAL_CHECK = {"dice": "1d20 + {value}", "difficulty": 10}
USUAL_OUTCOMES = [{"when": "total >= difficulty", "is": "success"}, {"is": "failure"}]
# Formulas already mean something else by these.
RESERVED = {*NAMES, "exitos", "successes", "margen", "margin", "yo", "self", "objetivo", "target", "min", "max"}
MOST_FIELDS = 300


def read_game(data: Mapping[str, Any]) -> Game:
    """Raises BadBook."""
    sheet = _converted(data.get("sheet", {}), tables.Sheet, "sheet")
    check = _converted(data.get("check", USUAL_CHECK), tables.Check, "check")
    check.outcomes = check.outcomes or msgspec.convert(USUAL_OUTCOMES, list[tables.Row])
    groups = _groups(sheet, _fields(sheet))
    bare = Game(sheet, check, Check("", ()), groups)
    for one in bare.fields():
        for key, formula in (("formula", one.formula), ("adds", one.adds), ("cost", one.cost), ("start", one.start)):
            with _blaming("sheet", one.name, key):
                _require_known(bare, formula, also=("value", "valor") * (key == "cost"))
    roles = {}
    for role, sorts in ROLES.items():
        with _blaming("sheet", "", role):
            roles[role] = _named(bare, getattr(sheet, role), *sorts)
    roles["defense"] = roles["defense"] or _usual_defense(bare)
    with _blaming("sheet", "", "speed"):
        _require_known(bare, speed := _formula(sheet.speed))
    with _blaming("sheet", "", "initiative"):
        _require_dice(sheet.initiative, lambda formula: _require_known(bare, formula))
    return Game(sheet, check, _check(bare), groups, speed=speed, needs=_needs(bare), **roles)


@contextmanager
def _blaming(section: str, entry: str = "", field: str = "") -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise BadBook(Mistake(section, entry, field, error.refusal)) from None


def _converted(data: Any, shape: type[tables.T], section: str) -> tables.T:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError:
        raise BadBook(Mistake("", "", "", mistake_in(data, shape, section))) from None


def _formula(text: int | str) -> formulas.Formula | None:
    return formulas.parse(str(text)) if str(text).strip() else None


def _fields(sheet: tables.Sheet) -> dict[str, Field]:
    listed: list[tuple[str, Sort, Any]] = [
        *((name, sort, value) for sort in SCORES for name, value in getattr(sheet, sort).items()),
        *((name, Sort.TEXT, 0) for name in sheet.texts),
    ]
    if len(listed) > MOST_FIELDS:
        raise BadBook(Mistake("sheet", "", "", refusal("custom.too_many", limit=MOST_FIELDS)))
    options, taken, found = {fold(name): one for name, one in sheet.fields.items()}, set[str](), {}
    for name, sort, value in listed:
        with _blaming("sheet", name, "name"):
            more = options.pop(fold(name), tables.Options())
            es, en = (spellings(said(sheet, name)) * 2)[:2]
            words = Words(es, en, tuple(more.also))
            if again := taken & (names := set(map(fold, words.spellings))):
                raise refused("custom.name_taken", name=next(one for one in words.spellings if fold(one) in again))
            taken |= names
            if sort is not Sort.TEXT:
                _require_name(name)
        found[fold(name)] = _field(name, words, sort, value, more)
    for name in options:
        raise BadBook(Mistake("sheet", "", "fields", refusal("custom.no_field", name=name)))
    return found


def _require_name(name: str) -> None:
    """A formula must read it as one name, and a tag must not take it for dice."""
    try:
        is_a_name = formulas.parse(name).root == formulas.Variable(fold(name))
    except Refused:
        is_a_name = False
    if not is_a_name or looks_like_dice(name) or '"' in name:
        raise refused("custom.bad_name", name=name)
    if fold(name) in RESERVED:
        raise refused("custom.reserved", name=name)


def _field(name: str, words: Words, sort: Sort, value: Any, more: tables.Options) -> Field:
    default = value if sort is Sort.NUMBER else 0
    with _blaming("sheet", name, "formula"):
        formula = formulas.parse(str(value)) if sort in (Sort.DERIVED, Sort.COUNTER) else None
        low, high = (default if end is None else end for end in (more.least, more.most))
        if sort is Sort.NUMBER and not low <= default <= high:
            raise refused("custom.default_outside")
        adds, cost, start = map(_formula, (more.adds, more.cost, more.start))
    return Field(name, words, sort, default, formula, more, adds, cost, start)


def _groups(sheet: tables.Sheet, fields: dict[str, Field]) -> tuple[Group, ...]:
    left, groups = dict(fields), list[Group]()
    for group in sheet.groups:
        with _blaming("sheet", group.name, "fields"):
            if not group.name:
                raise refused("book.name_length", limit=tables.NAME_LENGTH)
            if any(fold(other.table.name) == fold(group.name) for other in groups):
                raise refused("custom.name_taken", name=group.name)
            for name in group.fields:
                if fold(name) not in fields:
                    raise refused("custom.no_field", name=name)
            own = tuple(left.pop(fold(name)) for name in group.fields if fold(name) in left)
        groups.append(Group(group, own, said(sheet, group.name), said(sheet, group.help)))
    for sort in (Sort.TEXT, *SCORES):
        own = tuple(one for one in left.values() if one.sort is sort)
        groups += [Group(tables.Group(rolled=sort is not Sort.COUNTER), own)] if own else []
    return tuple(groups)


def _named(game: Game, name: str, *sorts: Sort) -> Field | None:
    found = game.find(name)
    if name and (not found or found.sort not in sorts):
        raise refused("custom.no_counter" if Sort.COUNTER in sorts else "custom.no_field", name=name)
    return found


def _usual_defense(game: Game) -> Field | None:
    usual = Words("Defensa", "Defense", ("Defence", "CA", "AC"))
    return next((one for one in game.fields(Sort.NUMBER, Sort.DERIVED) if same_name(one.words, usual)), None)


def _require_known(game: Game, formula: formulas.Formula | None, also: tuple[str, ...] = ()) -> None:
    for variable in formula.variables if formula else ():
        if variable.of_target:
            raise refused("book.no_target")
        if variable.name not in also and not ((found := game.find(variable.name)) and found.sort in SCORES):
            raise refused("custom.no_field", name=variable.name)


def _require_dice(template: str, require_names: Callable[[formulas.Formula], None]) -> None:
    for formula in formulas.formulas_in(template):
        require_names(formula)
    try:
        if template:
            expression_of(template, lambda variable: 5)
    except Refused as error:
        if error.refusal.code in ("dice.unexpected", "dice.unfinished"):
            raise refused("custom.bad_dice", text=template) from None
        raise


def _needs(game: Game) -> dict[Field, tuple[Field, ...]]:
    """Refuses a circle, and a maximum that would move as points are spent."""
    direct = {
        one: [named for variable in one.formula.variables if (named := game.find(variable.name))]
        for one in game.fields()
        if one.formula
    }
    try:
        order = [one for one in TopologicalSorter(direct).static_order() if one in direct]
    except CycleError as error:
        circle = [one.name for one in error.args[1][:0:-1]]
        raise BadBook(Mistake("sheet", circle[0], "formula", refusal("custom.circle", names=tuple(circle)))) from None
    reach: dict[Field, set[Field]] = {}
    for one in order:
        reach[one] = {other for named in direct[one] for other in (named, *reach.get(named, ()))}
        if one.sort is Sort.COUNTER and (moving := [other.name for other in reach[one] if other.sort is Sort.COUNTER]):
            raise BadBook(Mistake("sheet", one.name, "formula", refusal("custom.moving_maximum", name=min(moving))))
    return {one: tuple(other for other in order if other in reach[one] and other.sort is Sort.DERIVED) for one in order}


def _only(*keys: str) -> Callable[[formulas.Formula], None]:
    def require(formula: formulas.Formula) -> None:
        for variable in formula.variables:
            if variable.of_target or NAMES.get(variable.name) not in keys:
                raise refused("custom.check_names", name=variable.name, names=keys)

    return require


def _check(game: Game) -> Check:
    table, before_the_roll = game.check_table, _only("value", "difficulty")
    with _blaming("check", "", "dice"):
        _require_dice(table.dice, before_the_roll)
    ways: list[Way] = []
    for name, dice in table.ways.items():
        with _blaming("check", name, "ways"):
            _require_dice(dice, before_the_roll)
            cost = _named(game, table.costs.get(name, ""), Sort.COUNTER)
            if any(same_name(name, other.name) for other in ways):
                raise refused("custom.name_taken", name=name)
        ways.append(Way(_way_name(game.say(name)), dice, cost.name if cost else "", table.steps.get(name, 0)))
    for key in ("costs", "steps"):
        for name in getattr(table, key).keys() - table.ways.keys():
            raise BadBook(Mistake("check", "", key, refusal("custom.no_way", name=name)))
    verdicts = []
    for place, row in enumerate(table.outcomes, 1):
        with _blaming("check", str(place), "outcomes"):
            if when := _formula(row.when.replace(" y ", " and ")):
                _only("total", "natural", "value", "difficulty")(when)
        verdicts.append(Verdict(when, row.outcome, game.say(row.label)))
    named = tuple((game.say(name), number) for name, number in table.difficulties.items())
    return Check(
        table.dice, tuple(verdicts), table.difficulty, tuple(ways), table.opposed, named, table.ladder, table.cover
    )


def _way_name(name: Name) -> Name:
    """Advantage and disadvantage are written as they are for plain dice, whatever the game's language."""
    usual = (clause.words for clause in (ADVANTAGE, DISADVANTAGE) if clause.words)
    return next((words for words in usual if same_name(name, words)), name)


FREE_FORM = read_game({})
