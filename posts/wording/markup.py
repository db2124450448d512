"""Why a post's markup was refused."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "markup.too_long": _("A post holds at most %(limit)s characters. Split it in two."),
    "markup.too_many_passages": _("A post holds at most %(limit)s secret passages. Split it in two."),
    "markup.too_many_references": _("A post shows at most %(limit)s earlier rolls. Split it in two."),
    "markup.too_many_tags": _("A post holds at most %(limit)s tags. Split it in two."),
    "markup.tag_too_long": _("A tag holds at most %(limit)s characters."),
    "markup.too_deep": _("Blocks go at most %(limit)s deep."),
    "markup.unclosed_bracket": _("The bracket that starts with “%(word)s” is not closed. Add the missing ]."),
    "markup.unclosed_block": _("[%(word)s] is never closed. Write [/%(word)s] where it ends."),
    "markup.stray_closer": _("%(block)s closes a block that was never opened. Check how its opening is written."),
    "markup.unknown_closer": _(
        "%(block)s is not a block that Candil knows. Check its spelling: if it was a secret, everyone would read it."
    ),
    "markup.crossed_blocks": _("%(block)s comes while [%(open)s] is still open. Write [/%(open)s] first."),
    "markup.misspelt_secret": _(
        "“%(word)s” looks like “%(meant)s” misspelt. As it stands, everyone would read what follows."
    ),
    "markup.seems_secret": _(
        "“%(start)s” looks like a secret, but everyone would read it. Write it as [private=Ana]…[/private], "
        "with the names of those it is for. If it is no secret, put a backslash before it."
    ),
    "doubt.no_verb": _("This looks like a roll, but it will stay as text. To roll it, write it like [roll 2d6 + 3]."),
    "doubt.quoted": _("This tag is in a quotation, so it will stay as text. To roll it, move it out."),
    "doubt.in_code": _(
        "This tag is in code (between backticks or lines of ~~~), so it will stay as text. To roll it, move it out."
    ),
    "doubt.doubled": _("Double brackets roll only plain dice, so this will stay as text. Write it with single ones."),
    "markup.secret_in_code": _(
        "%(block)s is inside code (between backticks or lines of ~~~), where it would hide nothing. "
        "Move it out, or use --- as a divider. To show it as an example, put a backslash before it."
    ),
    "markup.secret_in_label": _(
        "%(block)s is inside a label or a picture, where it would hide nothing. Put the block around the whole of it."
    ),
    "markup.hidden_example": _(
        "Nothing is rolled here, so everyone would read the brackets that say “%(clause)s”. "
        "To show them as an example, put a backslash before them."
    ),
    "markup.no_secrets_here": _("Everyone who reads this text reads all of it, so it cannot hold a secret passage."),
    "recap.secret": _("A recap is the same for all its readers. Put the secret passage in a campaign page instead."),
    "page.notice": _("Nothing is rolled on a page, so nobody can notice a passage. Make it a private one."),
    "markup.hidden_outside": _("“%(word)s” hides nothing outside the brackets. Put it inside, after a comma."),
    "markup.hidden_not_run": _(
        "These brackets say “%(clause)s” but would not be rolled, so everyone would read them. "
        "Check the first word, and that they are not in a quotation, a link or code."
    ),
}
