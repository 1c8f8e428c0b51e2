"""Thirty simulated visitors take the lesson three times, while one more trains on 2M tokens.

    python -m benchmarks.classroom
    python -m benchmarks.classroom --rounds 0    # only the training, beside an abandoned run

Before each round, another visitor starts a run of some 30 hours and leaves.
Visitors speak Streamlit's own protocol to a server on this machine, so the times are the server's
and leave out drawing in a browser.
"""

import argparse
import asyncio
import itertools
import random
import re
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.AutoRerun_pb2 import AutoRerun
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import driver
from ui.course import lesson
from ui.course.stops import STOPS

_PATIENCE_SECONDS = 300
_HOURS = "skipgram~dim-1000~epochs-10000"
_SEEDS = itertools.count(1)  # every training is a new one


class Visitor:
    def __init__(self, socket: ClientConnection, times: list[float], errors: list[str]) -> None:
        self.socket, self.times, self.errors = socket, times, errors
        self.buttons: dict[str, str] = {}  # ids by label
        self.progress = ""

    async def open(self, page: str, params: dict[str, str], until: str = "") -> float:
        """Open a page, and refresh its progress bar as a browser does. Returns the whole wait.

        It ends when the job is done, or when the bar's text matches `until`.
        """
        request = BackMsg()
        request.rerun_script.page_name = page
        request.rerun_script.query_string = urlencode(params)
        began = time.perf_counter()
        refresh = await self._run(request)
        self.times.append(time.perf_counter() - began)
        while refresh and not (until and re.search(until, self.progress)):
            if time.perf_counter() - began > _PATIENCE_SECONDS:
                self.errors.append(f"{page}: still waiting")
                break
            await asyncio.sleep(refresh.interval)
            request.rerun_script.fragment_id = refresh.fragment_id
            request.rerun_script.is_auto_rerun = True
            request.rerun_script.ClearField("widget_states")
            if button := self.buttons.get("Start anyway"):
                request.rerun_script.widget_states.widgets.add(id=button, trigger_value=True)
            refresh = await self._run(request, refresh)
        return time.perf_counter() - began

    async def train(self) -> float:
        return await self.open("train", {"corpus": "sotu", "model": f"glove~seed-{next(_SEEDS)}"})

    async def _run(self, request: BackMsg, refresh: AutoRerun | None = None) -> AutoRerun | None:
        """One run of the script or of a fragment. Returns the refresh that is then due, if any."""
        await self.socket.send(request.SerializeToString())
        asked, self.buttons = None, {}
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind, element = message.WhichOneof("type"), message.delta.new_element
            if kind == "auto_rerun":
                asked = asked or message.auto_rerun  # the page's, before the sidebar's
            elif element.HasField("button"):
                self.buttons[element.button.label] = element.button.id
            elif element.HasField("progress"):
                self.progress = element.progress.text
            elif element.HasField("exception") or element.alert.format == element.alert.ERROR:
                self.errors.append(f"{request.rerun_script.page_name}: {element}")
            elif kind == "script_finished":
                if message.script_finished == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY:
                    return refresh
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return asked


class Room:
    """A server, and what its visitors have met."""

    def __init__(self, address: str) -> None:
        self.stream = address.replace("http", "ws") + "/_stcore/stream"
        self.times: list[float] = []
        self.errors: list[str] = []

    @asynccontextmanager
    async def visitor(self) -> AsyncIterator[Visitor]:
        async with connect(self.stream, max_size=None, proxy=None) as socket:
            yield Visitor(socket, self.times, self.errors)

    async def abandon_a_run(self) -> str:
        """Returns the last line that its owner saw."""
        async with self.visitor() as visitor:
            view = {"corpus": "sotu", "model": f"{_HOURS}~seed-{next(_SEEDS)}"}
            await visitor.open("train", view, until="(hours|days) left")
            return visitor.progress.replace("\\", "")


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
            for stop in range(1, len(STOPS) + 1):
                await asyncio.sleep(pauses.uniform(0.4 * pause, 1.6 * pause))
                await visitor.open(STOPS[stop - 1].page, lesson.params(stop))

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pause", type=float, default=5, help="mean seconds at each stop")
    options = parser.parse_args()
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
