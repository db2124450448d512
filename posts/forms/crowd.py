"""The form of the crowd's turn. Its lines are numbered, and each names its fighters in hidden fields."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from posts.fights.crowd.moves import WAIT
from posts.fights.crowd.proposals import Crowd, FighterOrder
from posts.forms.composer import KEY, TextField
from rules import limits
from rules.refusals import Refusal, refusal
from rules.results import Ref


class CrowdForm(forms.Form):
    text = TextField()
    key = forms.RegexField(KEY)
    round = forms.IntegerField()
    end_round = forms.BooleanField(required=False)
    confirmed = forms.BooleanField(required=False)


def read_orders(crowd: Crowd, sent: QueryDict) -> tuple[list[FighterOrder], list[Refusal]]:
    """An order for each fighter who is yet to act, and whatever no longer holds of what was sent."""
    line_of = {name.removeprefix("line-"): sent[name] for name in sent if name.startswith("line-")}
    gone = (id for id in line_of if id in crowd.people and id not in crowd.actors)
    problems = [refusal("crowd.acted", who=Ref(id)) for id in gone if sent.get(f"move-{line_of[id]}") != WAIT]
    orders = []
    for id in crowd.actors:
        line = line_of.get(id)
        value, target, extra = (str(sent.get(f"{part}-{line}", "")) for part in ("move", "target", "extra"))
        if id in sent.getlist("ticked"):
            value, target = str(sent.get("move-ticked", "")) or value, str(sent.get("target-ticked", "")) or target
        # The last of a fighter's moves is to wait, which is also what a newcomer to the fight does.
        order = FighterOrder(
            id, crowd.moves[id][-1], target, " ".join(extra.replace("\0", "").split())[: limits.TAG_LENGTH]
        )
        if move := next((move for move in crowd.moves[id] if move.value == value), None):
            order = replace(order, move=move)
        elif value:
            problems.append(refusal("crowd.cannot", who=Ref(id)))
        orders.append(order)
    return orders, problems
