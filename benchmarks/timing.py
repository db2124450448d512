"""Timing requests, one at a time, in rounds that give every kind of work the same weather."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

WARM_UP = 4


class WrongAnswer(Exception):
    """What came back is not what was meant to be timed."""


class Target(NamedTuple):
    name: str
    found: float
    limit: float
    unit: str
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.found >= self.limit if self.at_least else self.found <= self.limit

    @property
    def wanted(self) -> str:
        return f"{'at least' if self.at_least else 'at most'} {self.limit:g}"

    def __str__(self) -> str:
        return f"{'met   ' if self.met else 'MISSED'} {self.name:<56}{self.found:7.2f} {self.unit} ({self.wanted})"


@dataclass(frozen=True)
class Answer:
    path: str
    status: int
    body: bytes
    milliseconds: float

    def holding(self, *texts: str, times: int = 1, status: int = 200) -> float:
        """Its time, if it has each of these texts at least so many times."""
        missing = [text for text in texts if self.body.count(text.encode()) < times]
        if self.status != status or missing:
            raise WrongAnswer(f"{self.path} answered {self.status} without {missing}: {self.body[:600]!r}")
        return self.milliseconds


class Browser:
    def __init__(self, port: int, cookies: str) -> None:
        self.port, self.cookies = port, SimpleCookie(cookies)

    def ask(self, path: str, form: Mapping[str, str] | None = None, **headers: str) -> Answer:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["Cookie"] = "; ".join(f"{cookie.key}={cookie.value}" for cookie in self.cookies.values())
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        sent = urlencode(form).encode() if form else None
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        started = perf_counter()
        connection.request("POST" if form else "GET", path, sent, headers)
        response = connection.getresponse()
        body = response.read()
        took = perf_counter() - started
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return Answer(path, response.status, body, took * 1000)


@dataclass(frozen=True)
class Work:
    # Makes one request, checks the answer and gives its time.
    do: Callable[[], float]
    # What is slow is done only once in so many rounds.
    every: int = 1


def medians(works: Mapping[str, Work], rounds: int) -> dict[str, float]:
    """In milliseconds. Each round is shuffled, so that nothing always follows what empties the processor's caches."""
    random, times = Random(0), defaultdict(list)
    for number in range(-WARM_UP, rounds):
        for name in random.sample(list(works), len(works)):
            if number % works[name].every == 0:
                took = works[name].do()
                if number >= 0:
                    times[name].append(took)
    return {name: median(times[name]) for name in works}
