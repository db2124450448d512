from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.management.base import BaseCommand
from django.db.models import QuerySet
from django.urls import reverse

from campaigns.models import Campaign
from chronicle.models import Page
from chronicle.pages.actions import redraw_page
from core.batching import pause_afterwards
from posts.actions.redrawing import Update, redraw_post, redraw_recap, save_updates
from posts.markup.redrawing import StructureChanged
from posts.models import Chapter, Post
from rules.refusals import Refused

Text = TypeVar("Text", Post, Page, Chapter)

# Each batch is saved under its campaign's lock, which players may be waiting for.
BATCH_SIZE = 50


class Command(BaseCommand):
    help = "Draw every post, page and recap again from its text, with today's markup."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="say what would change, and save nothing")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        self.dry_run, self.counts = dry_run, Counter[str]()
        for campaign in Campaign.objects.filter(importing_at=None).order_by("pk"):
            posts = Post.objects.filter(scene__campaign=campaign).exclude(text="")
            self.redraw(campaign, posts.prefetch_related("passages", "cards__event"), redraw_post)
            self.redraw(campaign, campaign.pages.prefetch_related("passages"), redraw_page)
            self.redraw(campaign, campaign.chapters.all(), redraw_recap)
        verb, counts = "Would draw again" if dry_run else "Drawn again", self.counts
        self.stdout.write(f"{verb}: {counts['drawn']}. Up to date: {counts['same']}. Left alone: {counts['left']}.")

    def redraw(self, campaign: Campaign, texts: QuerySet[Text], draw: Callable[[Campaign, Text], list[Update]]) -> None:
        last = 0
        while batch := list(texts.filter(pk__gt=last).order_by("pk")[:BATCH_SIZE]):
            last, updates = batch[-1].pk, []
            for text in batch:
                try:
                    changes = [update for update in draw(campaign, text) if update.values != update.stored]
                except Refused as error:
                    self.leave_alone(campaign, text, f"today's markup refuses it ({error.refusal.code})")
                except StructureChanged as error:
                    self.leave_alone(campaign, text, str(error))
                else:
                    self.counts["drawn" if changes else "same"] += 1
                    updates += changes
            if updates and not self.dry_run:
                with pause_afterwards():
                    save_updates(campaign, updates)

    def leave_alone(self, campaign: Campaign, text: Post | Page | Chapter, reason: str) -> None:
        self.counts["left"] += 1
        if isinstance(text, Post):
            address = reverse("posts:post", args=[campaign.key, text.scene.key, text.key])
        else:
            route = "chronicle:page" if isinstance(text, Page) else "chronicle:chapter"
            address = reverse(route, args=[campaign.key, text.key])
        self.stdout.write(f"Left alone, because {reason}: {address}")
