"""Sending the load, as a proxy in front of the nodes would: over a few lasting connections, to the least busy node."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from operator import itemgetter
from statistics import median, quantiles

import aiohttp

from benchmarks.crowd.tab import Tab, now
from benchmarks.processes import processor_seconds
from benchmarks.timing import Answer

# In ms.
LIMIT = 300
HOPELESS = 10 * LIMIT
CONNECTIONS_A_NODE = 32
TRIALS = 5


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


class Proxy:
    def __init__(self, session: aiohttp.ClientSession, ports: Sequence[int]) -> None:
        self.session, self.in_flight = session, dict.fromkeys(ports, 0)
        # In ms, by kind of request.
        self.times: dict[str, list[float]] = defaultdict(list)
        self.slowest = 0.0

    async def send(
        self, kind: str, due: float, path: str, headers: dict[str, str], form: dict[str, str] | None = None
    ) -> Answer:
        """Its time counts from when it was due, so any wait in this process counts too."""
        port = min(self.in_flight, key=self.in_flight.__getitem__)
        method, url = "POST" if form else "GET", f"http://127.0.0.1:{port}{path}"
        self.in_flight[port] += 1
        async with self.session.request(method, url, data=form, headers=headers, allow_redirects=False) as response:
            body = await response.read()
        self.in_flight[port] -= 1
        took = (now() - due) * 1000
        self.times[kind].append(took)
        self.slowest = max(self.slowest, took)
        return Answer(path, response.status, body, took)


@asynccontextmanager
async def proxy_to(ports: Sequence[int], encoding: str = "gzip") -> AsyncIterator[Proxy]:
    connector = aiohttp.TCPConnector(limit_per_host=CONNECTIONS_A_NODE)
    headers, jar = {"Accept-Encoding": encoding}, aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(connector=connector, headers=headers, cookie_jar=jar) as session:
        yield Proxy(session, ports)


@dataclass(frozen=True)
class Trial:
    tabs: int
    seconds: float
    times: Mapping[str, list[float]]
    # The seconds of processor that each program took.
    processor: Mapping[str, float]

    @property
    def all_times(self) -> list[float]:
        return [took for times in self.times.values() for took in times]

    @property
    def passed(self) -> bool:
        return p95(self.all_times) < LIMIT and max(self.all_times) < HOPELESS

    def __str__(self) -> str:
        count = len(self.all_times)
        costs = (
            f"{name} {took / count * 1000:.1f} ms ({took / self.seconds:.0%})" for name, took in self.processor.items()
        )
        speed = f"{count / self.seconds:4.0f} requests a second, p95 {p95(self.all_times):5.0f} ms"
        return f"  {self.tabs:5} tabs, {speed}. Processor for each: {', '.join(costs)}"

    def tabs_a_core(self, program: str) -> int:
        """How many tabs would keep one core of that program half busy, at this trial's cost for each."""
        return int(round(self.tabs * self.seconds / max(self.processor[program], 0.01) / 2, -1))

    def by_kind(self) -> list[str]:
        kinds = sorted(self.times.items(), key=lambda kind: -len(kind[1]))
        return [
            f"    {kind:<16}{len(times) / len(self.all_times):6.1%}, median {median(times):4.0f} ms"
            for kind, times in kinds
        ]


async def trial(proxy: Proxy, tabs: Sequence[Tab], seconds: float, programs: Mapping[str, Sequence[int]]) -> Trial:
    """It is cut short once the server has fallen hopelessly behind."""
    schedule = sorted((due for tab in tabs for due in tab.schedule(seconds)), key=itemgetter(0))
    proxy.times, proxy.slowest = defaultdict(list), 0
    before, start = {name: processor_seconds(ids) for name, ids in programs.items()}, now()
    async with asyncio.TaskGroup() as running:
        for at, deed in schedule:
            if proxy.slowest >= HOPELESS:
                break
            await asyncio.sleep(start + at - now())
            running.create_task(deed(start + at))
    processor = {name: processor_seconds(ids) - before[name] for name, ids in programs.items()}
    return Trial(len(tabs), now() - start, proxy.times, processor)


async def most_tabs(attempt: Callable[[int], Awaitable[Trial]], first: int, available: int) -> Trial | None:
    """The largest trial that passed. It steps up or down from `first`, and then halves the gap."""
    best, too_many, tabs = None, None, min(first, available)
    for _ in range(TRIALS):
        found = await attempt(tabs)
        print(found, flush=True)
        best, too_many = (found, too_many) if found.passed else (best, tabs)
        if best and best.tabs == available:
            break
        wanted = (best.tabs + too_many) / 2 if best and too_many else tabs * (1.3 if best else 0.6)
        tabs = min(available, max(10, int(round(wanted, -1))))
    return best


async def flat_out(ask: Callable[[], Awaitable[object]], seconds: float) -> float:
    """Answers a second. Two readers each ask again at once, so that the server never waits."""
    start, answers = now(), []

    async def reader() -> None:
        while now() < start + seconds:
            answers.append(await ask())

    await asyncio.gather(reader(), reader())
    return len(answers) / (now() - start)
