import re
import tomllib
from pathlib import Path

import pytest

from posts.markup import fill
from posts.wording.markup import REFUSALS
from rules.refusals import Refused
from tests.posts.markup.verbs import written

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["rendered"].values(), ids=CASES["rendered"])
def test_rendered(case):
    post = written(case["text"])
    html = post.render().body.html
    assert [tag.text for tag in post.tags] == case.get("tags", [])
    if "html" in case:
        assert fill(html, "{{{}}}".format) == case["html"].replace("REL", 'rel="nofollow noopener noreferrer"')
    if "outsider" in case:
        assert fill(html, lambda slot: None) == case["outsider"]


@pytest.mark.parametrize("case", CASES["refused"].values(), ids=CASES["refused"])
def test_refused(case):
    with pytest.raises(Refused) as caught:
        written(case["text"])
    refusal = caught.value.refusal
    assert refusal.code == f"markup.{case['code']}"
    assert case["text"][slice(*refusal.span)] == case["at"]
    assert re.search(r"\w", REFUSALS[refusal.code] % refusal.params)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        pytest.param(lambda size: "a" * size, 100_000, id="characters"),
        pytest.param(lambda size: "[turno]" * size, 50, id="tags"),
        pytest.param(lambda size: f"[{'tirada 5':{size}}]", 500, id="a tag's length"),
        pytest.param(lambda size: "[privado]" * size + "a" + "[/privado]" * size, 10, id="depth"),
    ],
)
def test_a_limit_is_reached_but_not_passed(make, limit):
    written(make(limit)).render()
    with pytest.raises(Refused) as caught:
        written(make(limit + 1))
    assert str(limit) in REFUSALS[caught.value.refusal.code] % caught.value.refusal.params
