"""The most that one post's rounds and days may run."""

from functools import partial

from benchmarks.big_scenes import BigScene, Requests
from rules.limits import DAY_TAGS_A_POST, ROUND_TAGS_A_POST
from rules.wod.days import WITH_DICE

# A vampire's Vitae lasts ten days, and three more tell that nothing will change again.
VAMPIRES = DAY_TAGS_A_POST // 13


def rounds_and_days() -> Requests:
    table = BigScene("wod", players=VAMPIRES, foes=ROUND_TAGS_A_POST // 10)
    book = {
        "beings": {"Lobo": {"each_day": "[tirada Fuerza + 3]"}},
        "conditions": {"Eco": {"each_round": "[daño yo, 1 contundente] [curar yo, 1] " * 5}},
    }
    table.stage.write_book(book, ["vampire"])
    wolf = table.foes[0]
    table.play([*(f"[transformar {name}, Vampiro]" for name in table.players), f"[transformar {wolf}, Lobo]"])
    table.play([f"[estado {name}, Eco]" for name in table.foes])
    yield f"A year for {VAMPIRES} vampires", partial(table.play, ["[tiempo 1 año, para todos]"])
    days = DAY_TAGS_A_POST // WITH_DICE
    yield f"{days} days that each roll dice", partial(table.play, [f"[tiempo {days} días, para {wolf}]"])
    yield f"A round that runs {ROUND_TAGS_A_POST} tags", partial(table.play, ["[turno]"])
