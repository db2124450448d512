"""Does the work that a text causes grow with its length, and no faster? Run `python -m benchmarks.hostile [REGEX]`.

Each text is previewed, published and read at a quarter of its limit and at the limit, in one run. Four times the text
should cost about four times the work; a square law would cost sixteen. It counts processor time, so that a busy machine
does not blur it. `locked` is the part of publishing that holds the campaign's lock.
"""

import re
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise

from django.core.management import call_command
from django.db import connection, transaction

from candil import environment
from candil.cli import startup
from rules.limits import PASSAGES_A_POST, POST_LENGTH, REFERENCES_A_POST, TAG_LENGTH, TAGS_A_POST

MOST_GROWTH = 8
MOST_LOCKED = 1
# Under this, the ratio of two times is noise.
TRIFLE = 0.05

# From a share of the limit, and the key of a roll to refer to.
Pattern = Callable[[float, str], str]


def repeated(piece: str, before: str = "", after: str = "") -> Pattern:
    def text(share: float, roll: str) -> str:
        unit = piece.replace("ROLL", roll)
        return before + unit * int((POST_LENGTH - len(before + after)) * share / len(unit)) + after

    return text


def fifty(piece: str) -> Pattern:
    return lambda share, roll: " ".join([piece] * int(TAGS_A_POST * share))


def passages(piece: str) -> Pattern:
    return lambda share, roll: piece * int(PASSAGES_A_POST * share)


def long_tags(start: str, piece: str, end: str = "") -> Pattern:
    """Always fifty: it is each tag that grows."""
    room = TAG_LENGTH - len(start + end)
    return lambda share, roll: f"[{start}{piece * int(room * share / len(piece))}{end}] " * TAGS_A_POST


PIECES = [
    "[",
    "]",
    "[]",
    "[[",
    "[a](",
    "![",
    "](",
    "*",
    "*a ",
    "*a_",
    "**a*",
    "~~a ",
    "`",
    "`a``",
    "<",
    "<a ",
    "&",
    "\\",
]
PIECES += ["\n", "> ", "> a\n", "- a\n", "1. ", "# a\n", "|", "@Ana ", "@", "http://a.b/(", "a@b.", " ", "a", "a\u0301"]
PIECES += ["[tirada ", "[tirda 5] ", "[risas] ", "[privad=", "[spoiler]", "[/privado]", "[dice]", '["', "```\n"]
PIECES += [f"[{name}]a[/{name.partition('=')[0]}] " for name in ("spoiler", "notas", "privado=Ana", "idioma=latín")]

ANY_SYSTEM: dict[str, Pattern] = {
    "prose": repeated("—La niebla sube del puerto, y *nadie* contesta.\n\n"),
    **{repr(piece): repeated(piece) for piece in PIECES},
    "a table": repeated("|a|b|c|d|\n", "|a|b|c|d|\n|-|-|-|-|\n"),
    "links": repeated("[a](https://example.org/) "),
    "references": lambda share, roll: f"[#{roll}] " * int(REFERENCES_A_POST * share),
    "endless references": repeated("[#ROLL] "),
    "one list of addressees": repeated("Ana, Luis, ", "[privado=", "Ana]a[/privado]"),
    "lists of addressees": passages(f"[privado={'Ana, Luis, ' * 40}Ana]a[/privado] "),
    "lists of languages": passages("[idioma=latín]a[/idioma] "),
    "unknown addressees": passages("[privado=Anna Luisa]a[/privado] "),
    "one endless tag": repeated("1+", "[tirada ", "1]"),
    "tags of sums": long_tags("tirada 1d6", "+1"),
    "tags of dice": long_tags("tirada 1d6", "+1d6!"),
    "tags of brackets": long_tags("tirada 1d6", "+((((1))))"),
    "tags of commas": long_tags("tirada 1d6", ","),
    "tags of small words": long_tags("ataque ", "al ", "Matón"),
    "tags of unknown words": long_tags("ataque ", "zx "),
    "tags of names": long_tags("px Ana", ", Luis", ", +1"),
    "tags of labels": long_tags('tirada 1d6, "', "a ", '"'),
    "tags of 200 dice": fifty("[tirada 200d2!]"),
    "tags of ten years": fifty("[tiempo 10 años]"),
}


def patterns(system: str) -> dict[str, Pattern]:
    check, trait = ("Astucia + Compostura", "Fuerza") if system == "wod" else ("Intelecto + Percepción", "Reflejos")
    own = {
        "fifty [percibir]": fifty(f"[percibir={check}, dif 2]a[/percibir]"),
        "endless [percibir]": repeated(f"[percibir={check}, dif 2]a[/percibir] "),
        "fifty checks": fifty(f"[tirada {check}, dif 2, como Ana]"),
        "fifty requests": fifty(f"[pedir todos, {check}, dif 2]"),
        "tags of traits": long_tags(f"tirada {check}", f" + {trait}", ", como Ana"),
        "tags of modifiers": long_tags(f"tirada {check}, como Ana", ", +1, -1"),
        "tags of opponents": long_tags(f"tirada {check}, como Ana", f" contra Luis: {check}"),
    }
    tags = {name: pattern for name, pattern in ANY_SYSTEM.items() if name.startswith("tags")}
    return own | tags | (ANY_SYSTEM if system == "wod" else {})


def measure(system: str, word: str) -> list[bool]:
    from candil.rehearsals.stage import GM, Stage, someone
    from posts.reading.rendering import render_posts
    from posts.writing.draft import PostRefused, Writing
    from posts.writing.plan import plan_post
    from posts.writing.preview import preview_html
    from rules.dice import SystemDice

    stage = Stage.set(someone(), system, {})
    for name in ("Ana", "Luis", "Marta", "Pablo", "Inés", "Matón"):
        stage.cast(name, {"npc": name == "Matón", "languages": ["latín"]})
    scene = stage.scene("El puerto", stage.characters)
    roll = stage.post(scene, GM, "[tirada 1d6]", SystemDice()).cards.get().event.key

    def times(text: str) -> tuple[list[float], float, str]:
        marks, locked, outcome = [time.process_time()], [], "posted"

        def note_the_lock(execute: Callable[..., object], sql: str, *rest: object) -> object:
            if sql.startswith('UPDATE "ledger_ledger"'):
                locked.append(time.process_time())
            return execute(sql, *rest)

        with transaction.atomic(), connection.execute_wrapper(note_the_lock):
            plan = plan_post(stage.viewer(GM), scene, Writing(text, "narrator"))
            if plan.written:
                preview_html(plan)
            marks.append(time.process_time())
            try:
                posts = [stage.post(scene, GM, text, SystemDice())]
            except PostRefused as refused:
                posts, outcome = [], refused.mistakes[0].code
            marks.append(time.process_time())
            render_posts(stage.viewer("Ana"), scene, posts)
            marks.append(time.process_time())
            transaction.set_rollback(True)
        return [after - before for before, after in pairwise(marks)], marks[2] - locked[0], outcome

    times("[tirada 1d6] *Warming up.*")
    verdicts = []
    for name, pattern in patterns(system).items():
        if not re.search(word, name):
            continue
        (quarter, _, _), (whole, locked, outcome) = times(pattern(0.25, roll)), times(pattern(1, roll))
        growth = sum(whole) / max(sum(quarter), TRIFLE)
        verdicts.append(growth <= MOST_GROWTH and locked <= MOST_LOCKED)
        figures = "".join(f"{seconds:9.2f}" for seconds in (*whole, locked))
        print(f"{system:6}{name:34}{figures}{growth:8.1f}  {outcome}{'' if verdicts[-1] else '  MISSED'}", flush=True)
    return verdicts


def main(word: str = "") -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment.isolate(folder)
        startup.set_up()
        call_command("migrate", verbosity=0)
        print(f"{'Seconds at the limit':40}  preview  publish     read   locked  growth")
        verdicts = measure("wod", word) + measure("hitos", word)
    print(f"{sum(verdicts)} of {len(verdicts)} texts grow with their length and hold the lock under {MOST_LOCKED} s")
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main(*sys.argv[1:2])
