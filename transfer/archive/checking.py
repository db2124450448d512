"""Loading an imported campaign as its pages would, before anyone sees it. Valid rows may contradict each other."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError
from django.db.models import Count
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters import sheets
from characters.adapter import adapter_for
from characters.creation import answers
from characters.creation.guide import guide_for
from characters.models import Status
from characters.roster import Roster
from chronicle.pages import rendering
from posts.cards import reactions
from posts.models import Card, GameClock, Passage, Post
from posts.reading.rendering import render_posts
from posts.wording.dates import game_time
from rules.system import System
from transfer.archive.format import damaged

# Only a post with more passages than this could nest them too deep to be shown.
MANY_PASSAGES = 30


def check_campaign(gm: Viewer) -> None:
    campaign, adapter = gm.campaign, adapter_for(gm.campaign)
    if campaign.scenes.filter(out_of_character=True).count() != 1:
        raise damaged("tables/scenes", _("there must be one out-of-character scene."))
    if Card.objects.filter(event__campaign=campaign, event__card__isnull=True).exists():
        raise damaged("tables/cards", _("it is not a card that this Candil can show."))
    for character in campaign.characters.all():
        with _blaming(character):
            if character.status in (Status.DRAFT, Status.SUBMITTED):
                answers.Review.of(guide_for(campaign), answers.so_far(character))
            if character.status != Status.DRAFT:
                world = sheets.load_world(campaign, [character])
                adapter.sheet_context(character, world, Roster.of(gm))
                adapter.condition(world[character.key])
    for scene in campaign.scenes.all():
        with _blaming(scene):
            world = reactions.world_with_past(gm, scene)
            for past in world.past:
                list(System.of(world).reactions(world, Roster.of(gm).author, past))
    if map := campaign.maps.filter(layouts=None).first():
        raise damaged(f"“{map}”", _("its rows do not fit together."))
    for clock in GameClock.objects.filter(scene__campaign=campaign):
        with _blaming(clock.scene):
            game_time(clock.minutes)
    for page in campaign.pages.all():
        with _blaming(page):
            rendering.page_html(gm, page, page.passages.all())
    counted = Passage.objects.filter(post__scene__campaign=campaign).order_by().values("post").annotate(n=Count("pk"))
    for post in Post.objects.filter(pk__in=counted.filter(n__gt=MANY_PASSAGES).values("post")):
        with _blaming(post.scene):
            render_posts(gm, post.scene, [post])


@contextmanager
def _blaming(what: object) -> Iterator[None]:
    try:
        yield
    except DatabaseError:
        raise
    except Exception as error:
        raise damaged(f"“{what}”", _("its rows do not fit together.")) from error
