"""What the map's cards, refusals and help say."""

from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase

NOTES: dict[str, Phrase] = {
    "map.moves": _("%(who)s moves"),
    "map.moves.to": _("%(who)s moves to %(square)s"),
    "map.moves.towards": _("%(who)s moves towards %(target)s"),
    "map.runs": _("%(who)s runs"),
    "map.runs.to": _("%(who)s runs to %(square)s"),
    "map.runs.towards": _("%(who)s runs towards %(target)s"),
    "map.distance": "%(distance)s",
    "map.as_far_as": _("%(distance)s, to %(square)s"),
    "map.walks_up": _("closes in %(distance)s, to %(square)s"),
    "map.area": _("around %(square)s, radius %(radius)s"),
    "map.area.empty": _("nobody is seen there"),
    "map.spot": _("on %(square)s"),
    "map.left": _("%(who)s has %(distance)s left in this round."),
    "map.placed": _("%(who)s is on %(square)s"),
    "map.leaves": _("%(who)s is out of sight"),
    "map.finds_nobody": _("%(who)s looks for %(targets)s in vain"),
    "map.shown": _("The game master lays out a map"),
    "map.changed": _("The game master changes the map"),
    "map.uncovered": _("The game master uncovers part of the map"),
    "map.put_away": _("The game master puts the map away"),
}

REFUSALS: dict[str, Phrase] = {
    "map.none": _("This scene has no map."),
    "map.not_placed": _("%(who)s is not on the map."),
    "map.would_vanish": _(
        "The players would see the token of %(who)s vanish. Take it off in the open, or place it on a square in secret."
    ),
    "map.unseen": _("%(who)s is not in sight on the map."),
    "map.in_the_fog": _("%(who)s stands in a part of the map that the game master has yet to uncover."),
    "map.off_the_edge": _("%(square)s is off the map, which goes from A1 to %(last)s."),
    "map.stuck": lambda said: said.get("cause") or _("%(who)s cannot move right now.") % said,
    "map.held_by_condition": _("%(who)s cannot move: %(name)s."),
    "map.too_far": _("That is too far: it takes %(needed)s, and %(who)s has %(left)s left in this round."),
    "map.no_way": _("%(who)s has no way to get to %(target)s."),
    "map.too_winding": _("%(who)s finds no way to %(target)s within %(limit)s squares, the longest walk of one tag."),
    "map.may_miss": _("%(who)s is not in sight on the map. If they are hiding or under the fog, this finds nobody."),
    "map.not_yet_there": _("%(who)s is not next to %(target)s, and in a declared round nobody moves until it ends."),
    "map.apart": _("%(who)s cannot stand next to %(target)s and the others at once."),
    "map.one_centre": _("A radius needs one centre: a square, or one character, as in “on D4, radius 3”."),
    "map.no_sight": _("%(who)s has no line of sight to %(target)s."),
    "map.out_of_range": _("%(target)s is %(distance)s away, and this reaches %(most)s at most."),
    "map.not_point_blank": _("%(target)s is %(distance)s away, and point-blank is %(most)s or less."),
}

VERBS = {
    "move": _("On a map: walk to a square, or towards someone. It does not take the round's action."),
    "run_to": _("On a map: run to a square, or towards someone, with twice the round's movement."),
    "place": _("Put anyone on any square of the map, or take them off it."),
}
