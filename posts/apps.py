from functools import partial

from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "posts"

    def ready(self) -> None:
        from campaigns.games import EXTRAS, OFFERED
        from campaigns.signals import campaign_started, description_written, member_left, pause_lifted, recording_ends
        from characters.house_gear import weapon_renamed
        from characters.signals import sheet_read, sheet_saved
        from posts.actions.pace import end_loans
        from posts.actions.renamed_weapons import follow_weapon
        from posts.actions.scenes import create_out_of_character_scene
        from posts.actions.steps import place_declared_results
        from posts.forms.public_text import validate_public_text
        from posts.history.side_effects import warn_of_side_effects
        from posts.history.sightings import first_unseen_event
        from posts.rulebook.game import starters
        from posts.waiting import clocks, updating

        OFFERED["custom"] = starters.choices
        EXTRAS.update({system: partial(starters.packs, system) for system in ("wod", "hitos")})
        campaign_started.connect(create_out_of_character_scene)
        description_written.connect(validate_public_text)
        # In this order: a declared action's result may hold an offer, which makes the scene wait for the GM.
        recording_ends.connect(place_declared_results)
        recording_ends.connect(updating.update_waits)
        pause_lifted.connect(clocks.after_pause)
        member_left.connect(end_loans)
        sheet_read.connect(first_unseen_event)
        sheet_saved.connect(warn_of_side_effects)
        weapon_renamed.connect(follow_weapon)
