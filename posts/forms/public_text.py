from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError

from campaigns.access import Viewer
from campaigns.models import Campaign
from characters.roster import Roster
from posts.markup.public import render_public
from posts.wording import Wording, as_text
from rules.refusals import Refused
from rules.systems import SYSTEMS


def validate_public_text(text: str, **sent: Any) -> None:
    try:
        render_public(text)
    except Refused as error:
        # Mistakes in markup name no character and read the same in every system.
        anywhere = Viewer(Campaign(system=next(iter(SYSTEMS))), None, AnonymousUser())
        raise ValidationError(as_text(Wording(Roster(anywhere)).refusal(error.refusal))) from None
