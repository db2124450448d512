"""What is measured. Each answer is checked, so that a refusal or a sign-in page is never timed for the real thing."""

import json
import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup

from benchmarks import story
from benchmarks.sites import Running
from benchmarks.timing import Browser, Work, WrongAnswer

PAGE = 25
FLOOR = "Floor"
# One that nearly every post has, two that few have together, and one that none has.
SEARCHES = {
    "a common word": story.WORDS[0],
    "two words": f"{story.WORDS[60]}+{story.WORDS[90]}",
    "no match": "xilófago",
}


def reading(site: Running) -> dict[str, Work]:
    longest = site.scenes[max(site.scenes)]
    works = {FLOOR: floor(site)}
    for size, scene in site.scenes.items():
        # Spirit's longest topic takes seconds, and no target rests on it.
        every = 12 if scene is longest else 3
        for end, number in (("first", 1), ("last", size // PAGE)):
            works[f"Candil, {end} page of {size:,}"] = _pages(site.player, scene, cycle([number]))
            works[f"Spirit, {end} page of {size:,}"] = _topic(site.spirit, site.topics[size], number, every)
    works["Candil, a page not read before"] = _pages(site.player, longest, cycle(range(2, len(longest["page_ends"]))))
    works["Poll"] = _poll(site.player, longest)
    for name, words in SEARCHES.items():
        works[f"Search, {name}"] = _search(site.player, longest, words, finds=name != "no match")
    works["Home page"] = Work(lambda: site.player.ask("/").holding('class="panel tile"', times=site.campaigns))
    return works


def publishing(site: Running) -> dict[str, Work]:
    return {FLOOR: floor(site)} | {f"Attack at {size:,}": _attack(site, scene) for size, scene in site.scenes.items()}


def floor(site: Running) -> Work:
    scene = site.scenes[max(site.scenes)]
    return Work(lambda: site.floor.ask(f"/{scene['id']}/").holding("<article>", times=PAGE))


def _pages(browser: Browser, scene: dict[str, Any], numbers: Iterator[int]) -> Work:
    def read() -> float:
        number = next(numbers)
        answer = browser.ask(f"{scene['url']}{number}/")
        answer.holding(f'id="p-{scene["page_ends"][number - 1]}"', 'class="die ')
        if number == len(scene["page_ends"]):
            answer.holding('id="composer"')
        return answer.holding("<article", times=PAGE)

    return Work(read)


def _topic(browser: Browser, url: str, number: int, every: int) -> Work:
    ends = [f'id="c{number * PAGE - PAGE + 1}"', f'id="c{number * PAGE}"']
    return Work(lambda: browser.ask(f"{url}?page={number}").holding(*ends, 'id="reply"'), every=every)


def _poll(browser: Browser, scene: dict[str, Any]) -> Work:
    poll = _soup(browser, scene["url"]).select("#poll")[0]
    return Work(lambda: browser.ask(str(poll["hx-get"]), HX_Request="true").holding(status=204))


def _search(browser: Browser, scene: dict[str, Any], words: str, *, finds: bool) -> Work:
    url = f"{scene['search']}?q={quote(words, safe='+')}"
    if finds:
        return Work(lambda: browser.ask(url).holding('class="snippet"', "<mark>", times=20))
    return Work(lambda: browser.ask(url).holding('class="empty section"'))


class Composer:
    """Publishes as the composer's script does, on a draft that has been saved while it was typed."""

    def __init__(self, browser: Browser, scene: dict[str, Any]) -> None:
        self.browser, self.url = browser, scene["reply"]
        hidden = _soup(browser, scene["url"]).select("#composer > input[type=hidden]")
        self.form = {str(field["name"]): str(field["value"]) for field in hidden}

    def publish(self, voice: str, text: str, seen: str | None) -> tuple[str, float]:
        self.form |= {"voice": voice, "text": text, "seen": seen or self.form["seen"]}
        self._send(preview="yes", text=text[:-1])
        answer, took = self._send()
        if not answer["sent"]:
            raise WrongAnswer(f"Not published: {answer['refused']}")
        return answer["sent"], took

    def _send(self, **more: str) -> tuple[dict[str, Any], float]:
        answer = self.browser.ask(self.url, self.form | more, Accept="application/json")
        took, said = answer.holding('"draft"'), json.loads(answer.body)
        self.form |= {"key": said["key"], "follows": said["revision"]}
        return said, took


def _attack(site: Running, scene: dict[str, Any]) -> Work:
    player, gm, random = Composer(site.player, scene), Composer(site.gm, scene), Random(2)
    last = None

    def attack() -> float:
        nonlocal last
        before, _ = gm.publish("narrator", story.HEALING, last)
        last, took = player.publish(scene["voice"], f"{story.prose(random)}\n\n{story.ATTACK}", before)
        site.player.ask(f"{scene['news']}?after={before}").holding(f'id="p-{last}"', 'class="die ', "A la clavícula")
        return took

    return Work(attack)


def weights(site: Running) -> tuple[float, float]:
    """In kB with gzip: a first visit to a scene's end with the styles and scripts that it names, and another page."""
    scene = site.scenes[max(site.scenes)]
    paths = []
    for url in (scene["url"], f"{scene['url']}1/"):
        named = _soup(site.player, url).select("link[rel=stylesheet], script[src]")
        paths.append({url} | {str(tag.get("href") or tag["src"]) for tag in named})

    def weight(path: str) -> float:
        answer = site.player.ask(path, Accept_Encoding="gzip")
        answer.holding()
        return len(answer.body) / 1000

    return sum(map(weight, paths[0])), sum(map(weight, paths[1] - paths[0]))


def memory(site: Running) -> float:
    """In MB, the most that any of Candil's workers has held. Linux only."""
    workers = Path(f"/proc/{site.master}/task/{site.master}/children").read_text().split()
    peaks = (re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())[0] for worker in workers)
    return max(map(int, peaks)) * 1024 / 1e6


def _soup(browser: Browser, url: str) -> BeautifulSoup:
    answer = browser.ask(url)
    answer.holding('id="posts"')
    return BeautifulSoup(answer.body, "html.parser")
