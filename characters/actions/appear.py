from collections.abc import Iterable

from campaigns.audiences import GM_ALONE, Readers
from campaigns.models import Audience, Campaign


def appear(campaign: Campaign, keys: Iterable[str], readers: Readers | None) -> None:
    """Non-player characters become known to whoever sees them speak, act or be named by a tag."""
    for character in campaign.characters.filter(key__in=keys, npc=True, known=False).select_related("known_to"):
        if readers is None:
            character.known = True
        else:
            so_far = character.known_to.readers if character.known_to else GM_ALONE
            character.known_to = Audience.of(campaign.pk, so_far | readers)
        character.save()
