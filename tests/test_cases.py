"""Every rehearsal in tests/cases/, and every one shown in the manual."""

import re
from pathlib import Path

import pytest

from candil.rehearsals.cases import parse_cases, read_cases
from candil.rehearsals.playing import play_case

ROOT = Path(__file__).parent.parent


def cases():
    for file in sorted((ROOT / "tests" / "cases").glob("*.toml")):
        for case in read_cases(file):
            yield pytest.param(case, id=f"{file.name}: {case['name']}")
    for file in sorted((ROOT / "docs").rglob("*.md")):
        for block in re.findall(r"^```toml\n(\[\[case\]\].*?)^```", file.read_text(encoding="utf-8"), re.S | re.M):
            for case in parse_cases(block):
                yield pytest.param(case, id=f"{file.relative_to(ROOT)}: {case['name']}")


@pytest.mark.parametrize("case", list(cases()))
def test_rehearsal(db, case):
    assert [str(miss) for miss in play_case(case).misses] == []
