"""A lecture hall on the light lesson: `python -m benchmarks.phones [--students 1000]`.

Students arrive within 20 s, load the lesson, and ask for the teacher's link every 4 s. Every 15 s
all turn to the next stop with a question, and answer it within 10 s, half of them twice. The host's
board is open. The server is killed during the last answers and started again.
"""

import argparse
import asyncio
import gzip
import json
import random
import re
import secrets
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import h11
import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.asyncio.client import connect

from benchmarks import driver
from benchmarks.simulated_visitors import Visitor
from engine.storage.notes import Notes
from ui.course.classroom.light_lesson.site_routes import allow_many_connections
from ui.course.exercises.roster import LESSON_ANSWERS
from ui.course.lessons.lesson_file import BUILT_IN_ID, built_in

MOST_STUDENTS = 2_000
ARRIVAL_SECONDS, ROUND_SECONDS, ANSWER_SECONDS, POLL_SECONDS = 20, 15, 10, 4
ROUNDS = 3
_PATIENCE_SECONDS, _EXPORT_SECONDS = 30, 900
_HOST_KEY = secrets.token_hex(16)


class Phone:
    """A browser with its own cookie, which keeps idle connections open as real ones do."""

    def __init__(self, port: int, cookies: str = "") -> None:
        self.port, self.cookies, self.secret = port, cookies, secrets.token_hex(16)
        self.times: dict[str, list[float]] = defaultdict(list)
        self.acknowledged: list[tuple[str, list[str]]] = []
        self.failures = 0
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter, float]] = []

    async def request(self, kind: str, path: str, sent: object = None) -> bytes | None:
        """Return the body, or None unless the status is 200. Failures are timed too."""
        began, body = time.perf_counter(), None
        with suppress(OSError, h11.ProtocolError):
            async with asyncio.timeout(_PATIENCE_SECONDS):  # `wait_for` can swallow a cancellation
                body = await self._exchange(path, sent)
        self.times[kind].append(time.perf_counter() - began)
        self.failures += body is None
        return body

    async def _exchange(self, path: str, sent: object) -> bytes | None:
        while self._idle and time.monotonic() - self._idle[0][2] > 4.5:  # the server allows 5 s
            self._idle.pop(0)[1].close()
        if self._idle:
            reader, writer, _ = self._idle.pop()
        else:
            reader, writer = await asyncio.open_connection("localhost", self.port)
        data = b"" if sent is None else json.dumps(sent).encode()
        headers = [
            ("Host", f"localhost:{self.port}"),
            ("Cookie", f"glovelab_visitor={self.secret}; {self.cookies}".strip("; ")),
            ("Accept-Encoding", "gzip"),
            ("Content-Length", str(len(data))),
        ]
        http = h11.Connection(h11.CLIENT)
        start = h11.Request(method="POST" if data else "GET", target=path, headers=headers)
        writer.write(http.send(start) + data)
        status, chunks = 0, []
        while not isinstance(event := http.next_event(), h11.EndOfMessage):
            if isinstance(event, h11.Response):
                status = event.status_code
            elif isinstance(event, h11.Data):
                chunks.append(event.data)
            else:
                http.receive_data(await reader.read(2**18))
        self._idle.append((reader, writer, time.monotonic()))
        return b"".join(chunks) if status == 200 else None

    async def send(self, attempts: list[dict[str, object]], name: str = "") -> bytes | None:
        sent = {"lesson": BUILT_IN_ID, "name": name, "attempts": attempts}
        return await self.request("answer" if attempts else "joining", "/class-answers", sent)

    async def answer(self, question: str, answer: str) -> None:
        id = secrets.token_hex(4)
        attempt = {"question": question, "id": id, "answer": answer, "age": 0}
        if await self.send([attempt], self.secret[:8]):
            self.acknowledged.append((question, [id, answer]))

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()


def lost_answers(home: Path, phones: list[Phone]) -> int:
    """Count the acknowledged answers that are not on the disk."""
    results, lost = Notes(home / "class-results"), 0
    for phone in phones:
        note = results.get(phone.secret, None, LESSON_ANSWERS, BUILT_IN_ID)
        stored = note.value if note else {}
        lost += sum(each not in stored.get(question, ()) for question, each in phone.acknowledged)
    return lost


async def _files_of_stops(port: int) -> dict[str, list[str]]:
    """Wait for the export, and return the data files that each stop opens with."""
    phone, deadline = Phone(port), time.monotonic() + _EXPORT_SECONDS
    while not (script := await phone.request("file", "/lesson/lesson.js")):
        if time.monotonic() > deadline:
            raise SystemExit("The lesson was not exported.")
        await asyncio.sleep(1)
    phone.close()
    outline = json.loads(re.sub(r"^[^{]*|;\s*$", "", gzip.decompress(script).decode()))
    return {
        stop["id"]: [f"data/{view['view']}.js" for view in stop["views"]]
        for stop in outline["stops"]
    }


async def _student(phone: Phone, files: dict[str, list[str]], rng: random.Random) -> None:
    async def load(names: list[str]) -> None:
        for name in names:
            await phone.request("file", f"/lesson/{name}")

    async def poll() -> None:
        while True:
            await phone.request("teacher's link", "/class-invitation")
            await asyncio.sleep(POLL_SECONDS)

    began = time.monotonic()
    await asyncio.sleep(rng.uniform(0, ARRIVAL_SECONDS))
    await load(["", "lesson.js", "results.js", "site.js", *next(iter(files.values()))])
    await phone.send([])
    async with asyncio.TaskGroup() as group:
        group.create_task(poll())
        for turn, stop in enumerate([stop for stop in built_in().stops if stop.questions][:ROUNDS]):
            start = began + ARRIVAL_SECONDS + turn * ROUND_SECONDS
            await asyncio.sleep(start + rng.uniform(0, ANSWER_SECONDS) - time.monotonic())
            await load(files[stop.id])
            # They differ, because the same answer twice in a row is stored as one attempt.
            for answer in rng.sample(range(100), rng.randint(1, 2)):
                await phone.answer(stop.questions[0].id, str(answer))
                await asyncio.sleep(2)


async def _board(port: int, times: list[float], errors: list[str]) -> None:
    stream, cookie = f"ws://localhost:{port}/_stcore/stream", f"glovelab_host={_HOST_KEY}"
    async with connect(
        stream, max_size=None, proxy=None, additional_headers={"Cookie": cookie}
    ) as ws:
        host = Visitor(ws, times, errors)
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = "host", "show=lesson"
        if not (refresh := await host._run(request)):
            raise SystemExit("The board did not open.")
        request.rerun_script.fragment_id = refresh.fragment_id
        request.rerun_script.is_auto_rerun = True
        while True:
            began = time.perf_counter()
            await host._run(request, refresh)
            times.append(time.perf_counter() - began)
            await asyncio.sleep(refresh.interval)


async def _lecture(server: driver.Server, students: int) -> list[Phone]:
    port = urlsplit(server.address).port or 0
    files = await _files_of_stops(port)
    refreshes: list[float] = []
    errors: list[str] = []
    board = asyncio.create_task(_board(port, refreshes, errors))
    while not (refreshes or board.done()):
        await asyncio.sleep(0.2)
    phones = [Phone(port) for _ in range(students)]
    process = psutil.Process(server.pid)
    process.cpu_percent()
    tasks = [
        asyncio.create_task(_student(p, files, random.Random(n))) for n, p in enumerate(phones)
    ]
    await asyncio.sleep(ARRIVAL_SECONDS + (ROUNDS - 1) * ROUND_SECONDS + 0.8 * ANSWER_SECONDS)
    if board.done():
        board.result()
    busy = process.cpu_percent()
    process.kill()
    for task in (board, *tasks):
        task.cancel()
    await asyncio.gather(board, *tasks, return_exceptions=True)
    times: dict[str, list[float]] = defaultdict(list)
    for phone in phones:
        phone.close()
        for kind, taken in phone.times.items():
            times[kind] += taken
    times["all requests"] = [taken for each in times.values() for taken in each]
    print(f"{students:,} students; the server used {busy:.0f}% of a core")
    for kind, taken in (times | {"board": refreshes}).items():
        median, slow, slowest = np.percentile(taken, [50, 95, 100])
        print(
            f"{kind:15}{len(taken):7,} median {median:.3f} s  95% {slow:.3f} s  max {slowest:.2f} s"
        )
    print(f"Failed requests: {sum(p.failures for p in phones)}. Errors on the board: {errors}")
    return phones


async def _forgotten(server: driver.Server, phones: list[Phone]) -> int:
    """Count the students who had answered, and whose name the restarted server does not know."""
    forgotten = 0
    for phone in phones:
        phone.port = urlsplit(server.address).port or 0
        if phone.acknowledged:
            forgotten += json.loads(await phone.send([]) or "{}") != {"name": phone.secret[:8]}
        phone.close()
    return forgotten


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1_000)
    students = parser.parse_args().students
    if not 1 <= students <= MOST_STUDENTS:
        parser.error(f"--students must be from 1 to {MOST_STUDENTS:,}")
    allow_many_connections()
    # Without --class, so that it listens on localhost only.
    serving = partial(driver.serving, GLOVELAB_CLASS="1", GLOVELAB_HOST_KEY=_HOST_KEY)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        with serving(home) as server:
            phones = asyncio.run(_lecture(server, students))
        with serving(home) as server:
            forgotten = asyncio.run(_forgotten(server, phones))
            lost = lost_answers(home, phones)
    acknowledged = sum(len(phone.acknowledged) for phone in phones)
    print(f"After a kill and a restart: {lost} of {acknowledged:,} acknowledged answers lost,")
    print(f"and {forgotten} students forgotten.")
    raise SystemExit(bool(lost or forgotten or not acknowledged))


if __name__ == "__main__":
    main()
