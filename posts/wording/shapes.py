"""What is wrong with the way that a rulebook file, or a game's table in it, is written."""

from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase

REFUSALS: dict[str, Phrase] = {
    "toml.unreadable": _("This is not a TOML file that can be read. Look for a quote or a bracket that is not closed."),
    "toml.mistake": _(
        "Line %(line)s cannot be read as TOML, from column %(column)s: “%(text)s”. "
        "Texts go in quotes, and so do names with spaces or accents."
    ),
    "toml.twice": _("Line %(line)s gives a name that the file has given already: “%(text)s”."),
    "shape.unknown_key": _("%(place)s has no key “%(typed)s”. Its keys are %(keys)s."),
    "shape.missing_key": _("%(place)s needs the key “%(key)s”."),
    "shape.bad_name": _(
        "In %(place)s, “%(typed)s” cannot be a name. "
        "A name is one line of up to %(most)s characters, and is not empty and does not start with a space."
    ),
    "shape.wrong": _("%(place)s must be %(takes)s."),
    # What a value must be
    "shape.either": _("%(one)s, or %(other)s"),
    "shape.number": _("a whole number from %(least)s to %(most)s, without quotes"),
    "shape.text": _("one line of text in quotes, of %(least)s to %(most)s characters"),
    "shape.flag": _("true or false, without quotes"),
    "shape.one_of": _("one of these: %(words)s"),
    "shape.list": _("a list in square brackets"),
    "shape.list.up_to": _("a list in square brackets, of up to %(most)s values"),
    "shape.table": _("a table of names and values"),
    "shape.table.up_to": _("a table of up to %(most)s names and values"),
}
