"""What is measured. Each answer is checked, so that a refusal or a sign-in page is never timed for the real thing."""

import json
import re
from functools import partial
from random import Random
from typing import Any
from urllib.parse import quote, urljoin

from bs4 import BeautifulSoup

from benchmarks import story
from benchmarks.processes import megabytes, with_children
from benchmarks.sites import Running
from benchmarks.timing import Browser, Work, WrongAnswer

PAGE = 25
FLOOR = "Floor"
BATTLE = "With a map and powers: last page"
# One that nearly every post has, two that few have together, and one that none has.
SEARCHES = {
    "a common word": story.WORDS[0],
    "two words": f"{story.WORDS[60]}+{story.WORDS[90]}",
    "no match": "xilófago",
}


def name_of(scene: dict[str, Any], work: str) -> str:
    return f"{story.GAMES[scene['system']].title} at {scene['size']:,}: {work}"


def reading(site: Running) -> dict[str, Work]:
    works, middle = {FLOOR: floor(site)}, site.scenes[1]
    for scene in site.scenes:
        works |= {name_of(scene, f"{which} page"): _unread_page(site, scene, which) for which in scene["pages"]}
    works[BATTLE] = _unread_page(site, site.battle, "last", 'id="map-handle"', "Destello")
    for end in ("first", "last"):
        works[f"Spirit: {end} page"] = _topic(site.spirit, site.topic, middle["pages"][end]["number"])
    return works


def returning(site: Running) -> dict[str, Work]:
    """What a player asks for once she has read everything."""
    works = {FLOOR: floor(site)}
    for scene in site.scenes:
        _mark_read(site.player, scene)
        if scene["size"] == site.scenes[-1]["size"]:
            works[name_of(scene, "last page, again")] = Work(partial(_page, site.player, scene, "last"))
            works[name_of(scene, "poll")] = _poll(site.player, scene)
            works[name_of(scene, "tracker")] = _fragment(site.player, f"{scene['url']}tracker/", "tracker-title")
    works["With a map and powers: tracker"] = _fragment(site.player, f"{site.battle['url']}tracker/", "tracker-title")
    works["With a map and powers: map"] = _fragment(site.player, f"{site.battle['url']}map/", '"terrain"')
    for name, words in SEARCHES.items():
        works[f"Search, {name}"] = _search(site.player, site.scenes[-1], words, finds=name != "no match")
    works["Home page"] = Work(lambda: site.player.ask("/").holding('class="panel tile"', times=site.campaigns))
    return works


def publishing(site: Running) -> dict[str, Work]:
    return {FLOOR: floor(site)} | {name_of(scene, "attack"): _attack(site, scene) for scene in site.scenes}


def floor(site: Running) -> Work:
    scene = site.scenes[-1]
    return Work(lambda: site.floor.ask(f"/{scene['id']}/").holding("<article>", times=PAGE))


def _page(browser: Browser, scene: dict[str, Any], which: str, *more: str) -> float:
    page = scene["pages"][which]
    answer = browser.ask(f"{scene['url']}{page['number']}/")
    answer.holding(*(f'id="p-{key}"' for key in page["ends"]), 'class="die ', *more)
    if which == "last":
        answer.holding('id="composer"')
    return answer.holding("<article", times=PAGE)


def _unread_page(site: Running, scene: dict[str, Any], which: str, *more: str) -> Work:
    """She has read up to it, so opening it draws its cards and moves her marker."""

    def read() -> float:
        _mark_read(site.player, scene)
        _mark(site.player, scene, unread_from=scene["pages"][which]["ends"][0])
        # Any page takes the message that marking leaves, which would cost the timed one a write to the session.
        site.player.ask(scene["search"]).holding()
        return _page(site.newcomer, scene, which, 'id="unread"', *more)

    return Work(read)


def _mark_read(browser: Browser, scene: dict[str, Any]) -> None:
    _mark(browser, scene, up_to=f"{scene['key']}.{scene['pages']['last']['ends'][1]}.")


def _mark(browser: Browser, scene: dict[str, Any], **form: str) -> None:
    token = next(cookie.value for name, cookie in browser.cookies.items() if "csrf" in name)
    browser.ask(scene["mark"], form, X_CSRFToken=token).holding(status=302)


def _topic(browser: Browser, url: str, number: int) -> Work:
    ends = [f'id="c{number * PAGE - PAGE + 1}"', f'id="c{number * PAGE}"']
    return Work(lambda: browser.ask(f"{url}?page={number}").holding(*ends, 'id="reply"'), every=2)


def _poll(browser: Browser, scene: dict[str, Any]) -> Work:
    poll = _soup(browser, scene["url"]).select("#poll")[0]
    return Work(lambda: browser.ask(str(poll["hx-get"]), HX_Request="true").holding(status=204))


def _fragment(browser: Browser, url: str, text: str) -> Work:
    return Work(lambda: browser.ask(url, HX_Request="true").holding(text))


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
    game, last = story.GAMES[scene["system"]], None

    def attack() -> float:
        nonlocal last
        before, _ = gm.publish("narrator", game.healing, last)
        last, took = player.publish(scene["voice"], f"{story.prose(random)}\n\n{game.attack}", before)
        site.player.ask(f"{scene['news']}?after={before}").holding(f'id="p-{last}"', 'class="die ', "A la clavícula")
        return took

    return Work(attack)


def weights(site: Running) -> tuple[float, float]:
    """In kB with gzip: a first visit to a scene's end with its styles, scripts and their imports, and another page."""
    scene = site.scenes[-1]
    paths = []
    for url in (scene["url"], f"{scene['url']}1/"):
        named = _soup(site.player, url).select("link[rel=stylesheet], script[src]")
        paths.append({url}.union(*(_with_imports(site, str(tag.get("href") or tag["src"])) for tag in named)))

    def weight(path: str) -> float:
        answer = site.player.ask(path, Accept_Encoding="gzip")
        answer.holding()
        return len(answer.body) / 1000

    return sum(map(weight, paths[0])), sum(map(weight, paths[1] - paths[0]))


def memory(site: Running) -> float:
    """In MB, the most that any of Candil's workers has held. Linux only."""
    return max(map(megabytes, with_children(site.master)[1:]))


def _with_imports(site: Running, path: str) -> set[str]:
    imported = re.findall(rb'(?m)^import .* from "(.+)";$', site.player.ask(path).body)
    return {path}.union(*(_with_imports(site, urljoin(path, name.decode())) for name in imported))


def _soup(browser: Browser, url: str) -> BeautifulSoup:
    answer = browser.ask(url)
    answer.holding('id="posts"')
    return BeautifulSoup(answer.body, "html.parser")
