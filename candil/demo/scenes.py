"""Playing one scene of a sample.

A [[scene]] has title, summary, cast (names), chapter, date, private, flashback and closed; or out_of_character = true.
Each [[scene.post]] is one of these:

    as, text, dice, to      a post, as in a rehearsal. Its `handout` is drawn and shown at `![…](handout)`, and its
                            `bookmark` is the demo player's note on it
    as, answers, extras     answers that character's waiting request, or as "GM" takes what the rules last offered
    map, name, at           the GM lays out a map, as in a rehearsal, with its `fog_from`, the `metres` of a square, and
                            a `chandelier` for a hall or `braziers` for a yard
    voids = "reason"        the GM voids the scene's last card
    befriends = "name"      the GM puts that fighter on the party's side
    reveals = "words"       the GM shows everyone the passage that holds those words
"""

from typing import Any

from campaigns.ids import new_key
from campaigns.ledger.models import Event
from candil.demo import drawing
from candil.demo.floor_plans import hall, winter_yard
from candil.rehearsals.maps import lay_out
from candil.rehearsals.stage import GM, Stage
from characters.sides import Side
from chronicle.reading.bookmarks import set_bookmark
from posts import access
from posts.actions.clicks import Click
from posts.actions.fights import set_clock
from posts.actions.offers import take_offer
from posts.actions.pictures import upload_picture
from posts.actions.reveal import reveal
from posts.actions.rulings import change_side
from posts.actions.scenes import set_closed
from posts.actions.void import void_event
from posts.models import Passage, Scene
from rules.dice import Dice, ScriptedDice, ScriptError


def play_scene(stage: Stage, spec: dict[str, Any]) -> Scene:
    if spec.get("out_of_character"):
        scene = stage.campaign.scenes.get(out_of_character=True)
    else:
        kind = {key: spec.get(key, False) for key in ("private", "flashback")}
        scene = stage.scene(spec["title"], spec["cast"], spec["summary"], **kind)
    if date := spec.get("date"):
        set_clock(stage.viewer(GM), scene, Click(new_key(), round=0), date)
    for post in spec["post"]:
        _play(stage, scene, post)
    if spec.get("closed"):
        set_closed(stage.viewer(GM), scene, True)
    return scene


def _play(stage: Stage, scene: Scene, post: dict[str, Any]) -> None:
    viewer, dice = stage.viewer(post.get("as", GM)), ScriptedDice(post.get("dice", ()))
    if reason := post.get("voids"):
        cards = access.cards(viewer, scene).filter(event__kind=Event.Kind.TAG)
        void_event(viewer, cards.latest("event").event, reason)
    elif words := post.get("reveals"):
        passage = Passage.objects.get(post__scene__campaign=stage.campaign, plain__contains=words)
        reveal(viewer, passage.post.scene, passage.post, [passage.key], to=None)
    elif name := post.get("befriends"):
        click = Click(new_key(), scene.fight.round)
        change_side(viewer, scene, click, [stage.campaign.characters.get(name=name).key], Side.PARTY)
    elif rows := post.get("map"):
        picture = hall(rows, post["chandelier"]) if "chandelier" in post else winter_yard(rows, post["braziers"])
        details = {key: post[key] for key in ("name", "fog_from", "metres") if key in post}
        lay_out(stage, scene, rows, post["at"], picture=picture, **details)
    elif post.get("answers"):
        asked = None if post["as"] == GM else stage.character(post["as"])
        offer = access.offers(viewer, scene).filter(open=True, to=asked).latest("pk")
        take_offer(viewer, scene, offer, post.get("extras", ""), dice=dice)
    else:
        _write(stage, scene, post, dice)
    if dice.left:
        raise ScriptError(f"only {dice.drawn} dice were drawn by {post}")


def _write(stage: Stage, scene: Scene, post: dict[str, Any], dice: Dice) -> None:
    text = post["text"]
    if card := post.get("handout"):
        picture = upload_picture(stage.viewer(post["as"]), scene, drawing.handout(card))
        text = text.replace("(handout)", f"({picture.get_absolute_url()})")
    written = stage.post(scene, post["as"], text, dice, post.get("to"))
    if note := post.get("bookmark"):
        set_bookmark(stage.viewer(next(iter(stage.characters))), written, note)
