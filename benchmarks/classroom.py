"""Simulated visitors take the lesson, while one more trains on 2M tokens.

    python -m benchmarks.classroom                              # 30 visitors, three times
    python -m benchmarks.classroom --visitors 100 --rounds 1
    python -m benchmarks.classroom --rounds 0                   # training beside an abandoned run
    python -m benchmarks.classroom --against CHECKOUT           # CPU time, side by side

Before each round, another visitor starts a run of some 30 hours and leaves. The times are the
server's, and leave out drawing in a browser.
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, ExitStack
from itertools import zip_longest
from pathlib import Path

import numpy as np
import psutil

from benchmarks import driver
from benchmarks.simulated_visitors import Room, Visitor
from ui.course.lessons.lesson_file import built_in

_LESSON = """
import json
from ui.course.lessons.lesson_file import built_in
print(json.dumps([(stop.page, built_in().address(stop)) for stop in built_in().stops]))
"""


async def beside_an_abandoned_run(room: Room) -> float:
    """Returns the usual time of the training."""
    async with room.visitor() as visitor:
        await visitor.train()  # reads, counts and compiles
        usual = float(np.median([await visitor.train() for _ in range(3)]))
        print(f"abandoned: {await room.abandon_a_run()}")
        beside = np.median([await visitor.train() for _ in range(3)])
    print(
        f"training on 2M tokens: {usual:.1f} s alone, {beside:.1f} s beside it, "
        f"{beside / usual:.2f} times; {len(room.errors)} errors",
        *room.errors[:3],
    )
    return usual


async def one_round(room: Room, number: int, visitors: int, pause: float, usual: float) -> None:
    trainings: list[float] = []

    async def student(seed: int) -> None:
        pauses = random.Random(seed)
        async with room.visitor() as visitor:
            for stop in built_in().stops:
                await asyncio.sleep(pauses.uniform(0.4 * pause, 1.6 * pause))
                await visitor.open(stop.page, built_in().address(stop))

    async def trainer() -> None:
        async with room.visitor() as visitor:
            while True:
                trainings.append(await visitor.train())

    await room.abandon_a_run()
    training = asyncio.create_task(trainer())
    await asyncio.gather(*(student(100 * number + n) for n in range(visitors)))
    training.cancel()
    median, slow = np.percentile(room.times, [50, 95])
    print(
        f"round {number}: {len(room.times)} interactions, median {median:.2f} s, 95% within "
        f"{slow:.2f} s, {len(trainings)} trainings at {np.median(trainings) / usual:.2f} times "
        f"the usual, {len(room.errors)} errors",
        *room.errors[:3],
        end="",
    )


class Side:
    """One checkout's server, its own lesson, and the CPU time that each stop has cost."""

    def __init__(self, checkout: Path, server: driver.Server) -> None:
        self.checkout, self.room = checkout, Room(server.address)
        self.process = psutil.Process(server.pid)
        self.stops = json.loads(
            subprocess.check_output([sys.executable, "-c", _LESSON], cwd=checkout)
        )
        self.first: list[float] = []  # the first visitor's, who also counts and trains
        self.others: list[float] = []  # a visitor's mean

    def wait_until_idle(self) -> None:
        while self.process.cpu_percent(4) > 2:  # it compiles its kernels
            pass

    async def visit(self, visitors: list[Visitor], page: str, params: dict[str, str]) -> None:
        for group, costs in ((visitors[:1], self.first), (visitors[1:], self.others)):
            before = sum(self.process.cpu_times()[:2])
            await asyncio.gather(*(visitor.open(page, params) for visitor in group))
            costs.append((sum(self.process.cpu_times()[:2]) - before) / len(group))


async def side_by_side(sides: list[Side], visitors: int) -> None:
    """The servers take turns at each stop, so that a change in the machine's speed meets both.

    Nobody trains meanwhile: that would add CPU time which no interaction causes.
    """
    for side in sides:
        side.wait_until_idle()
    async with AsyncExitStack() as stack:
        classes = [
            [await stack.enter_async_context(side.room.visitor()) for _ in range(visitors)]
            for side in sides
        ]
        for stops in zip_longest(*(side.stops for side in sides)):
            for side, students, stop in zip(sides, classes, stops, strict=True):
                if stop:
                    await side.visit(students, *stop)
                    place = f"{stop[0]}/{stop[1].get('show', '')}"
                    print(f"{place:24}{1000 * side.others[-1]:5.0f} ms    ", end="")
            print(flush=True)
    for side in sides:
        print(
            f"{side.checkout}: {1000 * np.mean(side.others):.1f} ms of CPU time an interaction; "
            f"the first visitor, with all counting and training, {sum(side.first):.1f} s in all; "
            f"{len(side.room.errors)} errors",
            *side.room.errors[:3],
        )
    here, there = (np.mean(side.others) for side in sides)
    print(f"ratio: {here / there:.2f}")


def compare(other: Path, visitors: int) -> None:
    with ExitStack() as stack:
        sides = []
        for checkout in (driver.ROOT, other):
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = driver.serving(home, checkout=checkout, GLOVELAB_CLASS="1")
            sides.append(Side(checkout, stack.enter_context(server)))
        asyncio.run(side_by_side(sides, visitors))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pause", type=float, default=5, help="mean seconds at each stop")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare CPU time")
    options = parser.parse_args()
    if options.against:
        compare(options.against, options.visitors)
        return
    with (
        tempfile.TemporaryDirectory() as home,
        driver.serving(Path(home), GLOVELAB_CLASS="1") as server,
    ):
        usual = asyncio.run(beside_an_abandoned_run(Room(server.address)))
        for number in range(1, options.rounds + 1):
            room = Room(server.address)
            with driver.peak_memory(server.pid) as peak:
                asyncio.run(one_round(room, number, options.visitors, options.pause, usual))
            after = psutil.Process(server.pid).memory_info().rss
            print(f"; memory {after / 1e9:.2f} GB, at most {peak() / 1e9:.2f} GB", flush=True)


if __name__ == "__main__":
    main()
