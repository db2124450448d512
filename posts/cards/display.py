"""A stored result with everything that this reader may not see taken out, ready for a template."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, ngettext

from campaigns.audiences import Readers
from posts.cards.verdicts import outcome_name, verdict
from posts.wording import Wording
from rules.results import ASIDE, DECLARATION, GM, Die, Line, Note, Outcome, Part, Recap, Ref, Result, Roll

# More than this would crowd the card's one line; all are there when it opens.
DICE_ON_THE_LINE = 14


@dataclass(frozen=True)
class RollDisplay:
    heading: str
    dice: tuple[Die, ...]
    sum: str
    difficulty: str
    successes: int | None
    capped: bool
    # The outcome and the successes, in one phrase.
    verdict: str = ""


@dataclass(frozen=True)
class CardDisplay:
    title: str
    label: str = ""
    dice: tuple[Die, ...] = ()
    gist: tuple[str, ...] = ()
    outcome: Outcome | None = None
    outcome_name: str = ""
    rulings: tuple[str, ...] = ()
    lines: tuple[RollDisplay | str, ...] = ()
    # The line that leads to a clue's page. A card shows it without being opened.
    link: str = ""
    no_effect: bool = False
    declared: bool = False
    aside: bool = False
    automatic: bool = False
    flashback: bool = False
    voided: bool = False
    # It can show the map as it stood.
    mapped: bool = False
    # What this reader saw of the round that it ends.
    summary: tuple["CardDisplay", ...] = ()


def as_read(result: Result, wording: Wording) -> Result:
    """Without the rolls and the terms that come from entries which are kept from this reader."""

    def known(roll: Roll) -> Roll:
        parts = tuple(part for part in roll.parts if wording.is_among(part.among))
        # A formula has every term added into it.
        return roll if parts == roll.parts else replace(roll, parts=parts, formula="")

    lines = (known(line) if isinstance(line, Roll) else line for line in result.lines if wording.is_among(line.among))
    return replace(result, lines=tuple(lines))


def display_of(result: Result, wording: Wording, *, blind: bool = False) -> CardDisplay:
    return replace(
        _face(as_read(result, wording), wording, blind),
        declared=result.verb == DECLARATION,
        aside=result.verb == ASIDE,
        automatic=result.automatic,
        flashback=result.flashback,
        mapped=result.mapped and (wording.roster.reads_all or not blind),
        summary=tuple(_recap(recap, wording) for recap in result.summary if _saw(recap, wording)),
    )


def _saw(recap: Recap, wording: Wording) -> bool:
    readers = None if recap.characters is None else Readers(frozenset(recap.characters), frozenset(recap.members))
    return wording.roster.is_among(readers) and wording.shows(recap.title)


def _recap(recap: Recap, wording: Wording) -> CardDisplay:
    display = CardDisplay(wording.note(recap.title), recap.label, voided=recap.voided)
    if recap.blind and not wording.roster.reads_all:
        return display
    successes, gist = _counted(recap.gist, recap.outcome)
    return replace(display, gist=_notes(gist, wording), outcome_name=verdict(recap.outcome, successes, wording))


def _face(result: Result, wording: Wording, blind: bool) -> CardDisplay:
    roster, title = wording.roster, wording.note(result.title)
    if blind and not roster.reads_all:
        return CardDisplay(title, result.label)
    if result.no_effect:
        told = not result.actor or roster.sees_scores(result.actor)
        return CardDisplay(title, result.label, lines=(wording.refusal(result.no_effect),) * told, no_effect=True)
    rolls = [roll for roll in result.rolls if not roll.roller or roster.knows(roll.roller)]
    # The title has named the one who makes a card's only roll.
    unnamed = result.actor if len(result.rolls) == 1 else None
    purposes, answering = _purposes(rolls, wording), {roll.roller for roll in rolls if roll.outcome is None}
    lines = (
        _roll(line, purposes[id(line)], answering, unnamed, wording) if isinstance(line, Roll) else wording.note(line)
        for line in result.lines
        if (id(line) in purposes if isinstance(line, Roll) else wording.shows(line))
    )
    main = _main_roll(result, rolls)
    outcome = result.figures.outcome if main else None
    successes, gist = _counted(result.gist, outcome)
    return CardDisplay(
        title,
        result.label,
        main.dice if main and len(main.dice) <= DICE_ON_THE_LINE else (),
        (*_notes(gist, wording), *grave_notes((one for one in result.lines if one not in result.gist), wording)),
        outcome,
        _called(main, successes, wording)
        or verdict(outcome, successes, wording, contested=bool(main and _is_contested(main, answering, wording))),
        tuple(wording.word(ruling) for ruling in result.rulings),
        tuple(line for line in lines if line),
        next((wording.note(one) for one in result.lines if isinstance(one, Note) and one.code == "handout.read"), ""),
    )


def _called(roll: Roll | None, successes: int | None, wording: Wording) -> str:
    name: str = wording.word(roll.called) if roll and roll.called else ""
    return format_html("{} ({})", name, successes) if name and successes else name


def _counted(gist: tuple[Note, ...], outcome: Outcome | None) -> tuple[int | None, list[Note]]:
    """The count of successes that the outcome will tell, and the rest of the gist."""
    count = next((note for note in gist if outcome and note.code == "successes"), None)
    return count.params["count"] if count else None, [note for note in gist if note is not count]


def _is_contested(roll: Roll, answering: set[str | None], wording: Wording) -> bool:
    """Whether the roll had something to beat, as far as this reader may know: a secret difficulty leaves no trace."""
    return bool(answering - {roll.roller}) or bool(roll.difficulty and is_shown(roll.difficulty, wording))


def grave_notes(lines: Iterable[Line], wording: Wording) -> tuple[str, ...]:
    notes = (line for line in lines if isinstance(line, Note))
    grave = _notes((note for note in notes if note.code in wording.adapter.grave), wording)
    return tuple(mark_safe(said.removesuffix(".")) for said in dict.fromkeys(grave))


def _main_roll(result: Result, rolls: list[Roll]) -> Roll | None:
    """The roll that the card is about, if it is about one: not when several characters each made theirs."""
    own = [roll for roll in rolls if roll.purpose is None]
    if len({roll.roller for roll in own}) == 1:
        return own[-1]
    return rolls[0] if len(rolls) == 1 and rolls[0].roller == result.actor else None


def _notes(notes: Iterable[Note], wording: Wording) -> tuple[str, ...]:
    return tuple(filter(None, (wording.note(note) for note in notes if wording.shows(note))))


def _roll(roll: Roll, purpose: str, answering: set[str | None], unnamed: str | None, wording: Wording) -> RollDisplay:
    who = [Ref(roll.roller)] if roll.roller and roll.roller != unnamed else []
    return RollDisplay(
        mark_safe(" · ".join(filter(None, (*map(wording.word, who), purpose)))),
        roll.dice,
        sum_of(roll, wording),
        _difficulty(roll.difficulty, wording) if roll.difficulty else "",
        roll.successes,
        roll.capped,
        _called(roll, roll.successes, wording)
        or verdict(roll.outcome, roll.successes, wording, contested=_is_contested(roll, answering, wording)),
    )


def _purposes(rolls: Sequence[Roll], wording: Wording) -> dict[int, str]:
    """Each roll's purpose in words, numbered if repeated. Keyed by `id(roll)`, since two rolls may be equal."""
    alike, found = defaultdict(list), {}
    for roll in rolls:
        alike[roll.roller, roll.purpose].append(roll)
    for (_roller, purpose), some in alike.items():
        said = wording.word(purpose or "")
        for number, roll in enumerate(some, 1):
            numbered = said and len(some) > 1
            found[id(roll)] = (
                gettext("%(roll)s no. %(number)s") % {"roll": said, "number": number} if numbered else said
            )
    return found


def _difficulty(part: Part, wording: Wording) -> str:
    if is_shown(part, wording):
        return _term(part, wording)
    return format_html(gettext("secret ({name})"), name=_term(part, wording)) if part.name else ""


def is_shown(part: Part, wording: Wording) -> bool:
    if part.owner is None:
        return True
    return wording.roster.reads_all if part.owner == GM else wording.roster.sees_scores(part.owner)


def _term(part: Part, wording: Wording, *, signed: bool = False) -> SafeString:
    shown = is_shown(part, wording)
    name = wording.word(part.name) if part.name and (shown or not part.private) else ""
    value = abs(part.value) if signed else part.value
    if name and shown:
        return format_html("{} {}", name, value)
    return format_html("{}", name or (value if shown else "?"))


def sum_of(roll: Roll, wording: Wording) -> SafeString:
    """`Fuerza 3 + Armamento 2 − Defensa 3 = 2 dados`, with no number that the reader may not see."""
    terms: list[str] = []
    hidden = [part for part in roll.parts if not is_shown(part, wording)]
    # Nameless terms could be counted, and would tell of wounds or powers. One hidden term explains the sum.
    dropped = [part for part in hidden if part.private][all(part.private for part in hidden) :]
    for part in (part for part in roll.parts if not any(part is other for other in dropped)):
        sign = "−" if part.value < 0 or part.against else "+"
        term = _term(part, wording, signed=True)
        terms.append(f"{sign} {term}" if terms or sign == "−" else term)
    left = " ".join(terms) or wording.word(roll.formula)
    if roll.formula and roll.parts and not hidden:
        left += f" → {wording.word(roll.formula)}"
    if roll.pool is not None:
        dice = ngettext("%(count)s die", "%(count)s dice", roll.pool) % {"count": roll.pool}
        right = dice if roll.pool else gettext("chance die")
        if len(terms) == 1 and roll.pool and left.endswith(f": {roll.pool}"):  # not "level 4: 3 = 3 dice"
            return mark_safe(left)
    elif roll.total is not None and roll.successes is None and all(is_shown(part, wording) for part in roll.parts):
        right = format_html("<strong>{}</strong>", roll.total)
    else:
        right = ""
    return mark_safe(" = ".join(filter(None, (left, right))))


def which_roll(result: Result, index: int, wording: Wording) -> SafeString:
    """Name one of a card's rolls: "Ana's roll: bodily recovery no. 2 (failure)". Empty if it is the only one."""
    roll = result.rolls[index]
    if len(result.rolls) == 1 and roll.roller == result.actor:
        return SafeString()
    purpose = _purposes(result.rolls, wording)[id(roll)]
    whose = gettext("%(who)s's roll") % {"who": wording.word(Ref(roll.roller or ""))}
    said = ": ".join(filter(None, (whose, purpose[:1].lower() + purpose[1:])))
    return mark_safe(f"{said} ({outcome_name(roll.outcome, wording).lower()})" if roll.outcome else said)
