"""Measures Candil beside a floor and django-spirit, and says which targets it meets. See docs/performance.md."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import heavy, sites, story, works
from benchmarks.crowd import run as crowd
from benchmarks.databases import Database, SQLite, postgresql
from benchmarks.timing import Target, medians

SIZES = [1_000, 10_000, 100_000]
PAGES = ("first page", "middle page", "last page")
FLOORS = "floors"
PARTS = ("pages", "heavy", "crowd")

Times = dict[str, float]


def of_speed(title: str, sizes: list[int], read: Times, again: Times, written: Times) -> Iterator[Target]:
    """For one system. Where a target covers several requests, the worst of them counts."""
    short, middle, long = (f"{title} at {size:,}" for size in sizes)
    slowest = max(read[f"{middle}: {page}"] for page in PAGES)
    yield Target(f"{middle}: any page", slowest / read[works.FLOOR], 4, FLOORS)
    for end, lead in (("first", 4), ("last", 10)):
        found = read[f"Spirit: {end} page"] / slowest
        yield Target(f"{middle}: any page, against Spirit's {end}", found, lead, "times as fast", at_least=True)
    growth = max(read[f"{long}: {page}"] / read[f"{short}: {page}"] for page in PAGES)
    yield Target(f"{long}: any page", growth, 1.25, f"times its time at {sizes[0]:,}")
    yield Target(f"{title}: a poll with nothing new", again[f"{long}: poll"] / again[works.FLOOR], 1.5, FLOORS)
    attack = max(written[f"{scene}: attack"] for scene in (short, middle, long))
    yield Target(f"{title}: publishing an attack", attack / written[works.FLOOR], 8, FLOORS)


def measure(folder: Path, database: Database, sizes: list[int], rounds: int) -> list[Target]:
    with sites.running(folder, database, sizes) as site:
        print(f"\n{database.title}: medians of {rounds} rounds, in ms and in floors", flush=True)
        first_visit, next_page = works.weights(site)
        read = medians(works.reading(site), rounds)
        again = medians(works.returning(site), rounds)
        # Apart from the reading, since it changes the last pages.
        written = medians(works.publishing(site), rounds // 2)
        targets = [
            *(one for game in story.GAMES.values() for one in of_speed(game.title, sizes, read, again, written)),
            Target("A page with a map and powers", read[works.BATTLE] / read[works.FLOOR], 4, FLOORS),
            Target("A first visit", first_visit, 110, "kB"),
            Target("The next page", next_page, 20, "kB"),
            Target("One server process", works.memory(site), 150, "MB"),
        ]
    for times in (read, again, written):
        for name, took in times.items():
            print(f"  {name:<44}{took:8.1f}{took / times[works.FLOOR]:8.1f}")
    print(f"  Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", "", *targets, sep="\n", flush=True)
    return targets


def measure_heavy(folder: Path, database: Database) -> list[Target]:
    database.create("heavy")
    try:
        site = sites.candil(folder, database.url("heavy"))
        site.run("candil", "prepare")
        costs = [heavy.Cost(*cost) for cost in site.call("benchmarks.heavy.measure")]
    finally:
        database.drop("heavy")
    targets = [
        Target("The heaviest request", max(cost.processor for cost in costs), heavy.MOST_PROCESSOR, "s of processor"),
        Target("The longest hold on the lock", max(cost.locked for cost in costs), heavy.MOST_LOCKED, "s"),
    ]
    print(f"\n{database.title}: at ten times the usual size", *costs, "", *targets, sep="\n", flush=True)
    return targets


def measure_all(folder: Path, database: Database, args: argparse.Namespace) -> list[Target]:
    targets = []
    if "pages" in args.parts:
        targets += measure(folder, database, args.sizes, args.rounds)
    if "heavy" in args.parts:
        targets += measure_heavy(folder, database)
    if "crowd" in args.parts:
        _, topic = sites.originals(folder, database, args.sizes)
        cores = sorted(os.sched_getaffinity(0))
        targets += crowd.Crowd(folder, database, args.campaigns, args.seconds, cores).measure(topic)
    return targets


def table(found: dict[str, list[Target]]) -> Iterator[str]:
    """In Markdown, with a column for each database."""
    yield f"| Work | Target | {' | '.join(found)} |"
    yield "|---" * (2 + len(found)) + "|"
    for row in zip(*found.values(), strict=True):
        figures = (f"{one.found:,.{0 if one.found >= 50 else 2}f}" for one in row)
        yield f"| {row[0].name} | {row[0].wanted} {row[0].unit} | {' | '.join(figures)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--sizes", nargs=3, type=int, default=SIZES, metavar="POSTS", help="multiples of 200")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--campaigns", type=int, default=crowd.CAMPAIGNS, help="for the crowd, which has 3 tabs in each"
    )
    parser.add_argument("--seconds", type=int, default=crowd.SECONDS, help="of each trial of the crowd")
    parser.add_argument("--rounds", type=int, default=24)
    kept = Path(tempfile.gettempdir(), f"candil-bench-{os.getuid()}")
    parser.add_argument("--folder", type=Path, default=kept, help="keeps what is built for next time: %(default)s")
    args = parser.parse_args()
    if args.rounds < 2 or args.sizes != sorted(set(args.sizes)) or any(size < 1 or size % 200 for size in args.sizes):
        parser.error("give at least 2 rounds, and three rising sizes that are multiples of 200")
    if "crowd" in args.parts and (args.campaigns < 10 or args.seconds < 5 or len(os.sched_getaffinity(0)) < 2):
        parser.error("the crowd needs at least 10 campaigns, 5 seconds and 2 cores")
    folder = args.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    found = {}
    if args.only != "postgresql":
        found[SQLite.title] = measure_all(folder, SQLite(folder), args)
    if args.only != "sqlite":
        with postgresql(folder) as database:
            found[database.title] = measure_all(folder, database, args)
    print("", *table(found), sep="\n")
    targets = [target for some in found.values() for target in some]
    print(f"\n{sum(target.met for target in targets)} of {len(targets)} targets met")


if __name__ == "__main__":
    main()
