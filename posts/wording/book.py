"""What is wrong with an entry, a rulebook file or a formula."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase
from rules import limits

_TEXT = _("It takes a text in quotes, of %(text)s characters at most.")
_TWO_LANGUAGES = _('It takes a text, or one for each language: { es = "…", en = "…" }.')
_POINTS = _("It takes up to %(rows)s names, each with a whole number from 1 up, such as { Vitae = 1 }.")
_TAKES = {
    **dict.fromkeys(("name", "text", "morality"), _TWO_LANGUAGES),
    **dict.fromkeys(("each_round", "each_day", "success", "failure", "exceptional", "botch", "partial"), _TEXT),
    **dict.fromkeys(("roll", "spell", "dice"), _("It takes a text in quotes, of %(line)s characters at most.")),
    **dict.fromkeys(
        ("secret", "players", "secret_from_bearer", "reflexive", "subdued", "consumed", "suit"),
        _("It takes true or false."),
    ),
    **dict.fromkeys(("cost", "needs"), _POINTS),
    "modifiers": _("It takes up to %(rows)s names, each with a whole number or a formula, such as { attacks = -3 }."),
    "again": _("It takes names, each with 8, 9 or 10, such as { Stealth = 9 }."),
    "forbids": _('It takes a list of any of "action", "defense" and "move".'),
    "immune": _('It takes a list of kinds of harm, such as ["lethal"].'),
    **dict.fromkeys(("powers", "choices"), _("It takes a list of up to %(rows)s names of powers.")),
    "groups": _("Each group takes dots, from 0 to 100, and highest, from 0 to 10."),
    "traits": _("Each trait takes a group, starts and most, from 0 to 10, and a cost, from 1 to 100."),
    "counters": _("Each counter takes a trait, and up to ten whole numbers from 1 up in each of most and per_round."),
    "body": _('It takes a list of any of "bullets_bruise", "never_heals", "never_faints" and "never_bleeds".'),
    "targets": _("It takes a whole number from 1 to %(targets)s."),
    "range": _("It takes a whole number of metres."),
    "rows": _('It takes a text for each total or span of totals, such as { "1-3" = "Silence." }.'),
}


def _wrong_value(said: Any) -> str:
    most = {
        "text": limits.ENTRY_TEXT,
        "line": limits.TAG_LENGTH,
        "rows": limits.ROWS_A_FIELD,
        "targets": limits.TARGETS,
    }
    return str(_TAKES.get(said["field"], _("It does not take that kind of value.")) % most)


REFUSALS: dict[str, Phrase] = {
    "book.unknown_kind": _("A rulebook has no such part. Its parts are %(kinds)s."),
    "book.not_a_table": _("It must be a table of names and values."),
    "book.too_many": _("A rulebook holds %(limit)s entries at most."),
    "book.name_taken": _("Another entry of this kind has that name, counting neither case nor accents."),
    "book.name_length": _("A name takes from 1 to %(limit)s characters."),
    "book.name_marks": _("A name cannot hold brackets, braces or quotes."),
    "book.twice": _("Something is given twice: %(typed)s."),
    "book.unknown_field": _("This kind of entry has no such field. Its fields are %(fields)s."),
    "book.wrong_value": _wrong_value,
    "book.odd_value": _("Only texts, whole numbers, true, false, and lists or tables of them can be used."),
    "book.too_long": _("It takes %(limit)s characters at most."),
    "book.brackets": _("A bracket is not closed, or stands inside another."),
    "book.too_many_tags": _("A field holds %(limit)s tags at most."),
    "book.only_tags": _("This field holds only tags in brackets, and “%(typed)s” is outside them."),
    "book.verb_not_allowed": _("An entry cannot hold [%(word)s], so that nothing can loop."),
    "book.no_target": _("There is no target here: only the bearer's sheet can be read."),
    "book.only_pronouns": _(
        "An entry cannot name “%(typed)s”. Write self for its user or bearer, and target for its target."
    ),
    "book.no_counter": _("“%(typed)s” is no counter. Put a comma before the points, as in [spend Vitae, 2]."),
    "book.misspelt": _("“%(typed)s” would be read as a trait. Did you mean “%(nearest)s”?"),
    "book.unknown_way": _("The check has no way called “%(name)s”."),
    "book.unknown_harm": _("“%(typed)s” is no kind of harm in this game. There are %(harms)s."),
    "book.table_dice": _("A table needs dice such as 1d6 or 2d6, with no comparison and no explosions."),
    "book.bad_span": _("“%(typed)s” is neither a total, such as 4, nor a span from low to high, such as 1-3."),
    "book.too_many_rows": _("A table holds %(limit)s rows at most."),
    "book.row_outside": _("%(dice)s cannot come to %(total)s."),
    "book.row_twice": _("Two rows cover the total %(total)s."),
    "book.row_missing": _("No row covers the total %(total)s."),
    "book.roll_and_spell": _("It is either rolled or cast as a spell. Leave one of the two empty."),
    "book.no_spells": _("This game has no spells. Give it a roll instead."),
    "being.not_in_this_game": _("Only the World of Darkness has beings."),
    "being.no_group": _("The being has no group of traits called “%(name)s”."),
    "being.no_trait": _("The being has no trait called “%(name)s”."),
    "being.starts_too_high": _("It cannot start above its most, %(most)s."),
    "being.amounts": _("It needs the most that it holds: one number, or one for each dot if it goes by a trait."),
    "being.spells_need_fuel": _("To cast spells, its first counter must go by a trait, as Mana goes by Gnosis."),
    "being.few_choices": _("There are only %(count)s to choose from."),
    "being.standard_name": _("Every sheet already has “%(name)s”."),
    "formula.too_long": _("A formula takes %(limit)s characters at most."),
    "formula.unfinished": _("The formula “%(text)s” is unfinished."),
    "formula.unexpected": _("The formula “%(text)s” cannot be read from “%(found)s”."),
    "formula.braces": _("In “%(text)s”, a brace is not closed, or stands inside another."),
    "formula.whose": _(
        "A formula reads only the user's sheet and the target's, as in target.Resolve; not “%(typed)s”."
    ),
    "formula.no_dice": _("“%(typed)s” names no trait. Dice go outside the braces."),
}
