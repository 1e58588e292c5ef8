#!/usr/bin/env python3
"""Times the brawl on Maniple and on the bevy_ecs baseline, built alike, and prints how much faster Maniple is."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COUNTERS = ("hits_per_tick", "damage_per_tick", "deaths_per_tick", "buff_applications_per_tick")
TOLERANCE = 0.1
# A count of n varies by about sqrt(n) between runs, which outweighs the tolerance in a small battle.
DEVIATIONS = 4
# Skimping on separation would save time without showing in the counters.
MOST_OVERLAPS = 1.5

Figures = Mapping[str, float]


def differences(engine: Figures, baseline: Figures, ticks: int) -> Iterator[str]:
    """The ways in which two runs did not do the same work."""
    for counter in COUNTERS:
        ours, theirs = engine[counter] * ticks, baseline[counter] * ticks
        if abs(ours - theirs) > max(TOLERANCE * theirs, DEVIATIONS * math.sqrt(theirs)):
            yield f"{counter}: {engine[counter]:g} in Maniple, {baseline[counter]:g} in the baseline"
    allowed = MOST_OVERLAPS * baseline["overlaps"]
    if engine["overlaps"] > allowed + DEVIATIONS * math.sqrt(allowed + 1):
        yield f"overlaps: {engine['overlaps']:g} in Maniple, {baseline['overlaps']:g} in the baseline"


def cargo_run(crate: Path, cpu: str, *arguments: object) -> Figures:
    """Builds a crate's program if need be, runs it, and reads its line of JSON."""
    # Each set of flags has a folder of its own, so that changing them does not rebuild the others.
    target = ROOT / "target" / (cpu if crate == ROOT else f"baseline-{cpu}")
    command = ["cargo", "run", "--quiet", "--release", "--locked", "--target-dir", target, *arguments]
    environment = os.environ | {"RUSTFLAGS": "" if cpu == "default" else f"-C target-cpu={cpu}"}
    figures: Figures = json.loads(subprocess.check_output(list(map(str, command)), cwd=crate, env=environment))
    return figures


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--cpu", default="x86-64-v3", help="rustc's target-cpu, or `default` for none")
    parser.add_argument("--units", type=positive, default=100_000, help="units in the brawl")
    parser.add_argument("--threads", type=positive, default=2, help="threads for each program")
    parser.add_argument("--warmup", type=positive, default=600, help="ticks before the timing starts")
    parser.add_argument("--ticks", type=positive, default=300, help="ticks to time")
    parser.add_argument("--rounds", type=positive, default=3, help="runs of each program")
    options = parser.parse_args()
    sizes = {name: getattr(options, name) for name in ("units", "threads", "warmup", "ticks")}
    flags = [f"--{name}={size}" for name, size in sizes.items()]

    print("The first round builds both programs, which can take minutes.", file=sys.stderr)
    ratios = []
    for _ in range(options.rounds):
        engine = cargo_run(ROOT, options.cpu, "--example", "swarm", "--", "brawl", "--json", *flags)
        baseline = cargo_run(HERE, options.cpu, "--", *sizes.values())
        if found := list(differences(engine, baseline, options.ticks)):
            sys.exit("\n  ".join(["The two did different work:", *found]))
        ours, theirs = engine["tick_ms_mean"], baseline["tick_ms_mean"]
        ratios.append(theirs / ours)
        print(f"Maniple {ours:8.3f} ms a tick   baseline {theirs:8.3f} ms   {ratios[-1]:.2f}x", flush=True)
    print(f"Median {statistics.median(ratios):.2f}x (units {options.units}, threads {options.threads}, {options.cpu})")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"`{' '.join(error.cmd)}` ended with status {error.returncode}")
