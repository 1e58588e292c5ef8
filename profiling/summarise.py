#!/usr/bin/env python3
"""Summarises the output of `tracy-csvexport --unwrap` pass by pass, as a Markdown table."""

import argparse
import csv
import re
import statistics
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

TICK = "Tick"
COLUMNS = ("name", "thread", "ns_since_start", "exec_time_ns")
NS_PER_MS = 1e6


@dataclass(frozen=True, slots=True)
class Zone:
    """One visit of a thread to a zone. Times are in nanoseconds."""

    name: str
    thread: int
    start: int
    end: int


def read_zones(lines: Iterable[str]) -> list[Zone]:
    """The zones of an export, each before those inside it."""
    rows = csv.DictReader(lines, restval="")
    if not set(COLUMNS) <= set(rows.fieldnames or ()):
        raise ValueError(f"it lacks the columns {', '.join(COLUMNS)}; export it with `tracy-csvexport --unwrap`")
    zones = []
    for row in rows:
        name, *numbers = (row[column] for column in COLUMNS)
        try:
            thread, start, length = map(int, numbers)
        except ValueError:
            raise ValueError(f"line {rows.line_num} is not a zone") from None
        zones.append(Zone(name, thread, start, start + length))
    return sorted(zones, key=lambda zone: (zone.start, -zone.end))


def split_into_ticks(zones: Sequence[Zone]) -> list[list[Zone]]:
    """Each tick's own zone, then those of any thread that lie within it. Work between ticks is left out."""
    ticks = [[zone] for zone in zones if zone.name == TICK]
    starts = [tick[0].start for tick in ticks]
    for zone in zones:
        number = bisect_right(starts, zone.start) - 1
        if zone.name != TICK and number >= 0 and zone.end <= ticks[number][0].end:
            ticks[number].append(zone)
    return ticks


def own_times(tick: Sequence[Zone]) -> Counter[str]:
    """The time in each zone but not in a zone inside it, summed over threads."""
    times: Counter[str] = Counter()
    stacks: defaultdict[int, list[Zone]] = defaultdict(list)
    for zone in tick:
        stack = stacks[zone.thread]
        while stack and stack[-1].end <= zone.start:
            stack.pop()
        times[zone.name] += zone.end - zone.start
        if stack:
            times[stack[-1].name] -= zone.end - zone.start
        stack.append(zone)
    return times


def time_alone(tick: Sequence[Zone]) -> int:
    """How long the calling thread was the only one in any zone."""
    whole = tick[0]
    alone, helped_until = 0, whole.start
    for zone in tick:
        if zone.thread != whole.thread:
            alone += max(0, zone.start - helped_until)
            helped_until = max(helped_until, zone.end)
    return alone + whole.end - helped_until


def percentile(values: Sequence[int], percent: int) -> int:
    return sorted(values)[len(values) * percent // 100]


def as_text(name: str) -> str:
    """Escapes whatever Markdown could take for markup."""
    return re.sub(r"([^A-Za-z0-9 ])", r"\\\1", " ".join(name.split()))


def summarise(zones: Sequence[Zone], warmup: int) -> str:
    every_tick = split_into_ticks(zones)
    ticks = every_tick[warmup:]
    if not ticks:
        raise ValueError(f"it has {len(every_tick)} `{TICK}` zones, and none after a warm-up of {warmup}")
    times = [own_times(tick) for tick in ticks]
    totals = sum(times, Counter[str]())
    visits = Counter(zone.name for tick in ticks for zone in tick)
    lines = ["| Zone | Mean ms | Share | 99th percentile ms | Visits |", "|---|---|---|---|---|"]
    for name, total in totals.most_common():
        mean, tail = total / len(ticks) / NS_PER_MS, percentile([tick[name] for tick in times], 99) / NS_PER_MS
        share, count = total / totals.total(), visits[name] / len(ticks)
        lines.append(f"| {as_text(name)} | {mean:.3f} | {share:.1%} | {tail:.3f} | {count:.1f} |")

    walls = [tick[0].end - tick[0].start for tick in ticks]
    mean, median, tail = (
        ns / NS_PER_MS for ns in (statistics.mean(walls), percentile(walls, 50), percentile(walls, 99))
    )
    threads = len({zone.thread for tick in ticks for zone in tick})
    lines += [
        "",
        f"Ticks: {len(ticks)}. Threads: {threads}.",
        f"A tick took {mean:.3f} ms (median {median:.3f}, 99th percentile {tail:.3f}).",
        f"The calling thread worked alone for {sum(map(time_alone, ticks)) / sum(walls):.1%} of that.",
    ]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path, help="the CSV file")
    parser.add_argument("--warmup", type=int, default=0, metavar="TICKS", help="leave out this many ticks at the start")
    options = parser.parse_args()
    if options.warmup < 0:
        parser.error("--warmup cannot be negative")
    try:
        with options.export.open(encoding="utf-8", newline="") as lines:
            print(summarise(read_zones(lines), options.warmup))
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"cannot summarise {options.export}: {error}")


if __name__ == "__main__":
    main()
