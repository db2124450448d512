"""The most that one post's rounds and days may run."""

from functools import partial

from benchmarks.crowds import Crowd, Requests
from rules.limits import DAY_TAGS_A_POST, ROUND_TAGS_A_POST
from rules.wod.days import WITH_DICE

# A vampire's Vitae lasts ten days, and three more tell that nothing will change again.
VAMPIRES = DAY_TAGS_A_POST // 13


def rounds_and_days() -> Requests:
    crowd = Crowd("wod", players=VAMPIRES, foes=ROUND_TAGS_A_POST // 10)
    book = {
        "beings": {"Lobo": {"each_day": "[tirada Fuerza + 3]"}},
        "conditions": {"Eco": {"each_round": "[daño yo, 1 contundente] [curar yo, 1] " * 5}},
    }
    crowd.stage.write_book(book, ["vampire"])
    wolf = crowd.foes[0]
    crowd.play([*(f"[transformar {name}, Vampiro]" for name in crowd.players), f"[transformar {wolf}, Lobo]"])
    crowd.play([f"[estado {name}, Eco]" for name in crowd.foes])
    yield f"A year for {VAMPIRES} vampires", partial(crowd.play, ["[tiempo 1 año, para todos]"])
    days = DAY_TAGS_A_POST // WITH_DICE
    yield f"{days} days that each roll dice", partial(crowd.play, [f"[tiempo {days} días, para {wolf}]"])
    yield f"A round that runs {ROUND_TAGS_A_POST} tags", partial(crowd.play, ["[turno]"])
