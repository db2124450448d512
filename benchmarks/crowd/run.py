"""Open tabs on one node and on two, and pages a second beside the floor and Spirit."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks import sites
from benchmarks.crowd import load
from benchmarks.crowd.tab import Tab, now
from benchmarks.databases import Database, PostgreSQL
from benchmarks.processes import megabytes, pinned, processor_seconds, with_children
from benchmarks.timing import Target

CAMPAIGNS, TABS, LEAD = 1000, 1000, 4
SECONDS, IDLE_SECONDS, WORKER_CATCHES_UP = 20, 9, 5
BURSTS = 5
RECIPE = ("benchmarks/story.py", "benchmarks/crowd/building.py")

Seats = list[dict[str, Any]]


@dataclass(frozen=True)
class Crowd:
    folder: Path
    database: Database
    campaigns: int
    # Of each trial.
    seconds: int
    # The first node has the first to itself. A second shares the next with the rest, unless there are more.
    cores: list[int]

    def measure(self, topic: dict[str, str]) -> list[Target]:
        original, recipe = self._site("crowd"), sites.digest([self.campaigns], *RECIPE)
        build = "benchmarks.crowd.building.build"
        sites.built(self.folder, self.database, "crowd", original, build, recipe, campaigns=self.campaigns)
        rest = self.cores[2:] or self.cores[1:]
        print(f"\n{self.database.title}: a crowd on {self.campaigns:,} campaigns")
        print(f"  The load, and any database server, run on cores {rest}", flush=True)
        with ExitStack() as stack:
            for process in {0, self.database.process or 0}:
                stack.enter_context(pinned(rest, process))
            with self._copy() as seats:
                pages = asyncio.run(self._pages_a_second(seats, topic))
                one = asyncio.run(self._most_tabs(seats, self.cores[:1], TABS))
            if one and isinstance(self.database, PostgreSQL):
                with self._copy() as seats:
                    two = asyncio.run(self._most_tabs(seats, self.cores[:2], int(round(one * 1.4, -1))))
                print(f"  Two nodes serve {two / one:.2f} times as many tabs as one")
        targets = [
            Target(f"Open tabs on one core, with p95 under {load.LIMIT} ms", one, TABS, "tabs", at_least=True),
            Target("Pages a second on one core", pages["Candil"] / pages["Spirit"], LEAD, "times Spirit's", True),
        ]
        print("", *targets, sep="\n", flush=True)
        return targets

    def _site(self, name: str = "copy", settings: str = "candil.settings") -> sites.Site:
        site = sites.candil(self.folder, self.database.url(name), settings)
        return replace(site, variables=site.variables | {"CANDIL_RATE_LIMITS": "on", "CANDIL_BACKUPS": "off"})

    @contextmanager
    def _copy(self) -> Iterator[Seats]:
        self.database.create("copy", like="crowd")
        try:
            self._site().run("candil", "prepare", "--no-backup")
            yield self._site().call("benchmarks.crowd.building.seats")
        finally:
            self.database.drop("copy")

    async def _most_tabs(self, seats: Seats, cores: list[int], first: int) -> int:
        """With a node on each of these cores. The first has the worker inside it."""
        async with AsyncExitStack() as stack:
            ports, nodes = [], []
            for core in cores:
                with pinned([core]):
                    port, node = stack.enter_context(self._site().node(worker=not nodes))
                ports, nodes = [*ports, port], [*nodes, node]
            proxy, random = await stack.enter_async_context(load.proxy_to(ports)), Random(0)
            tabs = [Tab(seat, proxy.send, random) for seat in seats]
            # Every thread connects, and every template is compiled. These are the last tabs to join a trial.
            for deed in (Tab.read, Tab.go_home, Tab.type, Tab.publish):
                await asyncio.gather(*(deed(tab, now()) for tab in tabs[-24:]))
            await asyncio.sleep(WORKER_CATCHES_UP)

            async def attempt(count: int) -> load.Trial:
                programs = {"nodes": nodes, "load": [os.getpid()]}
                programs |= {"database": with_children(self.database.process)} if self.database.process else {}
                return await load.trial(proxy, tabs[:count], self.seconds, programs)

            print(f"\n  Nodes on cores {cores}", flush=True)
            best = await load.most_tabs(attempt, first, len(tabs))
            if best:
                print(f"  It serves {best.tabs:,} tabs, in {megabytes(nodes[0]):.0f} MB a node:")
                print(*best.by_kind(), sep="\n")
                halves = (f"{best.tabs_a_core(name):,} for the {name}" for name in best.processor if name != "load")
                print(f"  Reckoned from that, the tabs that keep a core half busy: {', '.join(halves)}")
            if len(nodes) == 1:
                print(f"  With no tab open, it takes {await self._idle(nodes):.1%} of a core, any database included")
            return best.tabs if best else 0

    async def _idle(self, nodes: list[int]) -> float:
        processes = [*nodes, *(with_children(self.database.process) if self.database.process else ())]
        await asyncio.sleep(WORKER_CATCHES_UP)
        before = processor_seconds(processes)
        await asyncio.sleep(IDLE_SECONDS)
        return (processor_seconds(processes) - before) / IDLE_SECONDS

    async def _pages_a_second(self, seats: Seats, topic: dict[str, str]) -> dict[str, float]:
        """Pages of 25 posts, uncompressed, from one gunicorn worker on one core. The three sites take turns."""
        floor, random = self._site(settings="benchmarks.floor.settings"), Random(0)
        cookie = floor.call("benchmarks.build.sign_in", names={"Cookie": seats[0]["username"]})

        def of_the_floor() -> tuple[str, dict[str, str]]:
            return f"/{random.choice(seats)['scene']}/", cookie

        def of_candil() -> tuple[str, dict[str, str]]:
            seat = random.choice(seats)
            return f"{seat['url']}{random.randint(1, 2)}/", seat["headers"]

        async def ask(proxy: load.Proxy, page: Callable[[], tuple[str, dict[str, str]]], mark: str) -> None:
            (await proxy.send("page", now(), *page())).holding(mark, times=25)

        spirit = sites.spirit(self.folder, self.database.url("spirit"))
        compared = {
            "The floor": (floor.serving(workers=1), of_the_floor, "<article"),
            "Candil": (self._site().serving("candil.wsgi", workers=1), of_candil, "<article"),
            "Spirit": (spirit.serving(workers=1), lambda: (topic["url"], {"Cookie": topic["cookie"]}), 'data-number="'),
        }
        async with AsyncExitStack() as stack:
            proxies, asks = {}, {}
            for name, (serving, page, mark) in compared.items():
                with pinned(self.cores[:1]):
                    port, _ = stack.enter_context(serving)
                proxies[name] = await stack.enter_async_context(load.proxy_to([port], "identity"))
                asks[name] = partial(ask, proxies[name], page, mark)
                for _ in range(8):
                    await asks[name]()
                proxies[name].times.clear()
            bursts = [
                {name: await load.flat_out(one, self.seconds / 15) for name, one in asks.items()} for _ in range(BURSTS)
            ]
        rates = {name: median(burst[name] for burst in bursts) for name in compared}
        for name, rate in rates.items():
            print(f"  {name:<12}{rate:6.1f} pages a second, p95 {load.p95(proxies[name].times['page']):4.0f} ms")
        return rates
