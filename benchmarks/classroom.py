"""Thirty simulated visitors take the lesson three times, while one more trains on 2M tokens.

    python -m benchmarks.classroom

Visitors speak Streamlit's own protocol to a server on this machine, so the times are the server's
and leave out drawing in a browser.
"""

import argparse
import asyncio
import itertools
import random
import tempfile
import time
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

_PATIENCE_SECONDS = 300


class Visitor:
    def __init__(self, socket: ClientConnection, times: list[float], errors: list[str]) -> None:
        self.socket, self.times, self.errors = socket, times, errors

    async def open(self, page: str, params: dict[str, str]) -> None:
        """Open a page, and refresh its progress bar as a browser does until the job is done."""
        request = BackMsg()
        request.rerun_script.page_name = page
        request.rerun_script.query_string = urlencode(params)
        began = time.perf_counter()
        refresh = await self._run(request)
        self.times.append(time.perf_counter() - began)
        while refresh and time.perf_counter() - began < _PATIENCE_SECONDS:
            await asyncio.sleep(refresh.interval)
            request.rerun_script.fragment_id = refresh.fragment_id
            request.rerun_script.is_auto_rerun = True
            refresh = await self._run(request, refresh)
        if refresh:
            self.errors.append(f"{page}: still waiting")

    async def _run(self, request: BackMsg, refresh: AutoRerun | None = None) -> AutoRerun | None:
        """One run of the script or of a fragment. Returns the refresh that is then due, if any."""
        await self.socket.send(request.SerializeToString())
        asked = None
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind, element = message.WhichOneof("type"), message.delta.new_element
            if kind == "auto_rerun":
                asked = message.auto_rerun
            elif element.HasField("exception") or element.alert.format == element.alert.ERROR:
                self.errors.append(f"{request.rerun_script.page_name}: {element}")
            elif kind == "script_finished":
                if message.script_finished == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY:
                    return refresh
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return asked


async def one_round(address: str, number: int, visitors: int, pause: float) -> None:
    times: list[float] = []
    errors: list[str] = []
    stream = address.replace("http", "ws") + "/_stcore/stream"

    async def student(seed: int) -> None:
        pauses = random.Random(seed)
        async with connect(stream, max_size=None, proxy=None) as socket:
            for stop in range(1, len(lesson.STOPS) + 1):
                await asyncio.sleep(pauses.uniform(0.4 * pause, 1.6 * pause))
                page = lesson.STOPS[stop - 1].page
                await Visitor(socket, times, errors).open(page, lesson.params(stop))

    async def trainer() -> None:
        async with connect(stream, max_size=None, proxy=None) as socket:
            for seed in itertools.count(1000 * number):
                model = {"corpus": "sotu", "model": f"glove~seed-{seed}"}
                await Visitor(socket, times, errors).open("train", model)

    training = asyncio.create_task(trainer())
    await asyncio.gather(*(student(100 * number + n) for n in range(visitors)))
    training.cancel()
    median, slow = np.percentile(times, [50, 95])
    print(
        f"round {number}: {len(times)} interactions, median {median:.2f} s, 95% within "
        f"{slow:.2f} s, {len(errors)} errors",
        *errors[:3],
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
        for number in range(1, options.rounds + 1):
            with driver.peak_memory(server.pid) as peak:
                asyncio.run(one_round(server.address, number, options.visitors, options.pause))
            after = psutil.Process(server.pid).memory_info().rss
            print(f"; memory {after / 1e9:.2f} GB, at most {peak() / 1e9:.2f} GB", flush=True)


if __name__ == "__main__":
    main()
