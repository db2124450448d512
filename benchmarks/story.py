"""What the benchmark's table writes: posts of about 150 words, a third with rolls and a tenth with secrets."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any, NamedTuple

from faker.providers.lorem.es_ES import Provider

GM = "GM"
READER = "Ana"
PLAYERS = (READER, "Luis", "Irene", "Tomás", "Nuria")
THUG = "Matón"
EXTRAS = (THUG, "Anselmo", "Ramiro", "Capataz", "Celia", "Forense", "Sereno", "Viuda")


class Game(NamedTuple):
    """The same story in each system's sheets and tags."""

    title: str
    player: dict[str, Any]
    extra: dict[str, Any]
    attack: str
    healing: str
    # To notice, to persuade and to sneak.
    pools: tuple[str, str, str]

    @property
    def checks(self) -> tuple[str, str]:
        return f'[tirada {self.pools[0]}, "Los alrededores"]', f"[tirada {self.pools[1]}]"


GAMES = {
    "wod": Game(
        "WoD",
        {"fuerza": 3, "astucia": 3, "armamento": 2, "sigilo": 2, "persuasion": 2, "weapons": {"porra": {}}},
        {"npc": True, "resistencia": 5},
        f'[ataque {THUG}, con porra, "A la clavícula"]',
        f"[curar {THUG}, 9 contundente] [curar {THUG}, 9 letal]",
        ("Astucia + Compostura", "Manipulación + Persuasión, dif 2", "Destreza + Sigilo"),
    ),
    "hitos": Game(
        "Hitos",
        {"aspects": ["Curtida en la calle"]},
        {"npc": True},
        f'[ataque {THUG}, "A la clavícula"]',
        f"[curar {THUG}, 30] [curar {THUG}, 9, mental]",
        ("Intelecto + Percepción, dif 12", "Voluntad + Interacción, dif 15", "Reflejos + Subterfugio, dif 12"),
    ),
}

# Spanish words by frequency, drawn by Zipf's law as in real prose.
WORDS = list(Provider.word_list)
WEIGHTS = [1 / rank for rank in range(1, len(WORDS) + 1)]


class Move(NamedTuple):
    author: str
    text: str
    to: list[str] | None = None


def sentence(random: Random) -> str:
    words = random.choices(WORDS, WEIGHTS, k=random.randint(8, 17))
    if random.random() < 0.15:
        words[3] = f"*{words[3]}*"
    return " ".join(words).capitalize() + "."


def prose(random: Random) -> str:
    paragraphs = (" ".join(sentence(random) for _ in range(3)) for _ in range(4))
    return "\n\n".join(random.choice(("", "", "—")) + paragraph for paragraph in paragraphs)


def moves(game: Game, random: Random) -> Iterator[Move]:
    """Of every thirty, ten have rolls and three have secrets: a passage, a hidden roll and a private post."""
    notice, _, sneak = game.pools
    for turn in count():
        player, confidant = random.sample(PLAYERS, 2)
        text = prose(random)
        if turn % 15 == 0:
            yield Move(player, f"{text}\n\n{game.attack}")
        elif turn % 30 == 3:
            yield Move(GM, f"{text}\n\n{game.healing}")
        elif turn % 30 == 18:
            yield Move(GM, f"{text}\n\n[pedir {player} y {confidant}, {notice}] {game.healing}")
        elif turn % 30 == 9:
            yield Move(player, f"{text}\n\n[tirada {sneak}, oculta]")
        elif turn % 3 == 0:
            yield Move(player, f"{text}\n\n{random.choice(game.checks)}")
        elif turn % 30 == 13:
            yield Move(GM, f"{text}\n\n[privado={confidant}]{sentence(random)}[/privado]\n\n{sentence(random)}")
        elif turn % 30 == 23:
            yield Move(player, text, [confidant])
        else:
            yield Move(GM if turn % 5 == 0 else player, text)
