"""Why plain dice, or the way in which a roll was hidden, were refused."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "tag.secret_label": _(
        "A label hides nothing: everyone would see the roll and read “%(label)s”. Write “hidden” or "
        "“secret difficulty” outside the quotes, after a comma, or reword the label."
    ),
    "request.hidden_comma": _("Put a comma before “%(word)s”, or everyone would read the request."),
}
