"""One visible tab at the end of a scene. It asks for what the scripts in static/js/ do, and checks each answer."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any
from urllib.parse import urlencode

from benchmarks import story
from benchmarks.timing import Answer, WrongAnswer
from campaigns.ids import new_key

# In seconds. The first is POLL_EVERY in scene.js; the others are what its reader is taken to do, on average.
POLL_EVERY = 10
PAGE_EVERY = 3 * 60
HOME_EVERY = 10 * 60
POST_EVERY = 30 * 60
# The composer saves and previews at each pause of 0.7 s: once in four words of 160.
DRAFTS_A_POST = 40
FRAGMENT = {"HX-Request": "true"}

# Sends a request of some kind that was due at some moment: path, headers and form follow.
Send = Callable[[str, float, str, dict[str, str], dict[str, str] | None], Awaitable[Answer]]
Deed = Callable[[float], Awaitable[None]]


def now() -> float:
    return asyncio.get_running_loop().time()


class Tab:
    def __init__(self, seat: dict[str, Any], send: Send, random: Random) -> None:
        self.seat, self.send, self.random, self.url = seat, send, random, seat["url"]
        self.after: str = seat["last"]
        self.form = {"owner": seat["owner"], "voice": seat["voice"], "key": new_key(), "follows": "", "round": "0"}
        self.form["confirmed"] = "yes"
        # The cards whose feet may change.
        self.live: set[str] = set()
        # The composer sends one request at a time.
        self.composer = asyncio.Lock()

    def schedule(self, seconds: float) -> list[tuple[float, Deed]]:
        """What it will start in the next seconds, and when, however slowly the server answers."""
        phase = self.random.uniform(0, POLL_EVERY)
        due: list[tuple[float, Deed]] = [(phase + at, self.poll) for at in range(0, int(seconds) + 1, POLL_EVERY)]
        habits = {
            self.read: PAGE_EVERY,
            self.go_home: HOME_EVERY,
            self.type: POST_EVERY / DRAFTS_A_POST,
            self.publish: POST_EVERY,
        }
        for deed, every in habits.items():
            at = 0.0
            while (at := at + self.random.expovariate(1 / every)) < seconds:
                due.append((at, deed))
        return [one for one in due if one[0] < seconds]

    async def poll(self, due: float) -> None:
        answer = await self._get("poll", due, f"{self.url}news/?after={self.after}", FRAGMENT)
        if answer.status == 204:
            return
        answer.holding("<article", 'id="poll"')
        self._take_in(answer)
        await asyncio.gather(self._tracker(), self._cards(), self._fetch_draft())

    async def read(self, due: float) -> None:
        """The scene's end, or as often one of its full pages."""
        page = self.random.choice(("", "", "1/", "2/"))
        answer = await self._get("page", due, self.url + page)
        answer.holding("<article", times=25 if page else 12)
        if not page:
            answer.holding('id="composer"')
            self.live.clear()
            self._take_in(answer)
        revisable = _live_cards(answer) if b"data-revisable" in answer.body else set()
        await asyncio.gather(self._tracker(), self._cards(revisable))

    async def go_home(self, due: float) -> None:
        (await self._get("home page", due, "/")).holding('class="panel tile"')

    async def type(self, due: float) -> None:
        text = self._text()
        async with self.composer:
            said = await self._post("draft", due, text=text[: self.random.randrange(20, len(text))], preview="yes")
        if said["refused"] or 'class="prose"' not in said["parts"]["preview"] + said["parts"]["notice"]:
            raise WrongAnswer(f"No preview: {said}")

    async def publish(self, due: float) -> None:
        text = self._text()
        async with self.composer:
            said = await self._post("post", due, text=text, seen=self.after)
            # Someone else has just posted. Its author reads that, and sends it again.
            while said["refused"] == ["post.unseen"]:
                said = await self._post("post", now(), text=text, seen=said["seen"])
        if not said["sent"]:
            raise WrongAnswer(f"Not published: {said['refused']}")
        await self.poll(now())

    def _text(self) -> str:
        rolls = self.seat["voice"] != "narrator" and self.random.random() < 1 / 2
        return story.prose(self.random) + f"\n\n{self.random.choice(story.GAMES[self.seat['system']].checks)}" * rolls

    def _take_in(self, answer: Answer) -> None:
        self.after = re.findall(r'data-after="(\w+)"', answer.body.decode())[0]
        self.live |= _live_cards(answer)

    async def _tracker(self) -> None:
        (await self._get("tracker", now(), f"{self.url}tracker/", FRAGMENT)).holding('id="tracker-title"', "Luis")

    async def _cards(self, keys: set[str] | None = None) -> None:
        if query := urlencode([("e", key) for key in (self.live if keys is None else keys)]):
            (await self._get("cards' buttons", now(), f"{self.url}cards/?{query}", FRAGMENT)).holding()

    async def _fetch_draft(self) -> None:
        url, due = f"{self.url}reply/?owner={self.form['owner']}", now()
        async with self.composer:
            self._agree(await self._get("draft, fetched", due, url, {"Accept": "application/json"}))

    async def _get(self, kind: str, due: float, path: str, headers: dict[str, str] | None = None) -> Answer:
        return await self.send(kind, due, path, self.seat["headers"] | (headers or {}), None)

    async def _post(self, kind: str, due: float, **fields: str) -> dict[str, Any]:
        headers = self.seat["headers"] | {"Accept": "application/json"}
        return self._agree(await self.send(kind, due, f"{self.url}reply/", headers, self.form | fields))

    def _agree(self, answer: Answer) -> dict[str, Any]:
        answer.holding('"draft"')
        said: dict[str, Any] = json.loads(answer.body)
        self.form |= {"key": said["key"], "follows": said["revision"]}
        return said


def _live_cards(answer: Answer) -> set[str]:
    return set(re.findall(r'data-live="(\w+)"', answer.body.decode()))
