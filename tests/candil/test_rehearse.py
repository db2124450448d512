import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from candil.rehearsals.cases import BadFile, parse_cases, read_cases
from candil.rehearsals.playing import play_case

MANAGE = Path(__file__).parents[2] / "manage.py"
CASE = """
[[case]]
name = "Sigilo"
system = "wod"
cast."Inés" = { destreza = 2, sigilo = 1 }
[[case.post]]
as = "Inés"
text = "Avanza. [tirada Destreza + Sigilo]"
dice = [8, 9, 2]
expect = { successes = 2 }
"""


def misses(text):
    return [str(miss) for miss in play_case(parse_cases(text)[0]).misses]


@pytest.mark.slow
def test_the_command_reports_each_miss_and_never_opens_the_sites_database(tmp_path):
    good, bad, told = (tmp_path / name for name in ("good.toml", "bad.toml", "told.toml"))
    good.write_text(CASE.replace("successes = 2", 'sees = { GM = ["Avanza."] }'), encoding="utf-8")
    bad.write_text(CASE.replace("successes = 2", "successes = 3"), encoding="utf-8")
    told.write_text(CASE.replace("expect = { successes = 2 }", ""), encoding="utf-8")
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")
    }
    environment |= {"CANDIL_DATA": str(tmp_path / "site"), "PYTHONUTF8": "1"}
    run = subprocess.run(
        [sys.executable, MANAGE, "rehearse", good, bad, told], env=environment, capture_output=True, encoding="utf-8"
    )
    lines = run.stdout.splitlines()
    assert lines[0] == f"{bad}: Sigilo: post 1: successes: expected 3, got 2", run.stderr
    assert "Destreza 2 + Sigilo 1 = 3 dados" in lines[1]
    assert (lines[2:], run.returncode) == (["2 passed, 1 failed"], 1)
    assert not list((tmp_path / "site").glob("*.sqlite3"))


def test_the_command_refuses_settings_that_name_a_real_database():
    with pytest.raises(CommandError, match=r"manage\.py rehearse FILE"):
        call_command("rehearse", "case.toml")


@pytest.mark.parametrize(
    ("old", "new", "miss"),
    [
        ("[8, 9, 2]", "[8, 9]", "more than 2 dice"),
        ("[8, 9, 2]", "[8, 9, 2, 1]", "only 3 drawn"),
        ("[8, 9, 2]", "[8, 9, 11]", "has no 11"),
        ("successes = 2", "sucesses = 2", "unknown key 'sucesses'"),
        ("successes = 2", '"Inés".helth = ""', "helth"),
        ("successes = 2", 'Eva.health = ""', "'Eva' is not in the cast"),
        ("successes = 2", "refused = true", "refused: expected True"),
        ("successes = 2", 'refusal = "dead"', "refused: expected True"),
        ("successes = 2", 'says = "Sigilo"', "says: expected"),
        ("successes = 2", 'hides = { GM = ["Avanza"] }', "got 'on the page'"),
        ("successes = 2", 'sees = { GM = ["Retrocede"] }', "got 'not on the page'"),
        ("Sigilo]", "Sijilo]", "refused: expected False"),
        ("destreza = 2", "torpeza = 2", "torpeza"),
        ('system = "wod"', 'system = "dnd"', "unknown system"),
        ('system = "wod"', 'system = "wod"\noptions = { crits = true }', "unknown option"),
        ('system = "wod"', 'system = "wod"\ncolour = 1', "unknown key 'colour'"),
        ('as = "Inés"', "", "'as' is missing"),
    ],
)
def test_a_case_fails_with_the_cause(db, old, new, miss):
    assert misses(CASE) == []
    assert miss in misses(CASE.replace(old, new))[0]


@pytest.mark.parametrize(
    ("text", "expect", "got"),
    [
        ("[turno]", "refused = true", None),
        ("[turno]", 'refusal = "tag.gm_only"', None),
        ("[tirada Sijilo]", 'refusal = "tag.gm_only"', "got 'name.nearest: "),
        ("[turno] [tirada Sijilo]", 'refusal = "tag.gm_only"', "got 'name.nearest, tag.gm_only: "),
        ("[turno] [tirada Sijilo]", 'refusal = ["tag.gm_only", "name.nearest"]', None),
    ],
)
def test_a_refusal_for_another_reason_is_a_miss(db, text, expect, got):
    case = CASE.replace("[tirada Destreza + Sigilo]", text).replace("[8, 9, 2]", "[]").replace("successes = 2", expect)
    assert [got in miss for miss in misses(case)] == ([True] if got else [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    file = tmp_path / "case.toml"
    file.write_bytes(CASE.replace("\n", "\r\n").encode(encoding))
    assert read_cases(file) == parse_cases(CASE)


@pytest.mark.parametrize(("text", "cause"), [("[[case]", "line 1"), ("", "no .+case"), ("x = 1" + CASE, "unknown key")])
def test_a_bad_file_says_why(text, cause):
    with pytest.raises(BadFile, match=cause):
        parse_cases(text)


def test_a_number_is_not_found_in_a_random_key(db, monkeypatch):
    monkeypatch.setattr("candil.rehearsals.stage.new_key", partial(next, (f"ab777cdef{n}" for n in range(9))))
    hiding = CASE.replace("successes = 2", 'sees = { GM = ["ab777"] }, hides = { GM = ["777"] }')
    assert misses(hiding) == []
    assert "got 'on the page'" in misses(hiding.replace("Avanza.", "Avanza 777 pasos."))[0]
