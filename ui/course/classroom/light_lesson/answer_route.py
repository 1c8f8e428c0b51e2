"""Takes answers from the light lesson. `AccessControl` has already asked for the join code.

The body is `{"lesson": id, "name": text, "attempts": [{"question", "id", "answer", "age"}]}`.
The age is in seconds, so that the phone's clock need not agree with the server's.
"""

import asyncio
import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engine.errors import InputError
from ui.course.exercises import roster
from ui.course.lessons import course_shelf, lesson_results
from ui.course.lessons.lesson_file import Lesson
from ui.course.lessons.lesson_results import Attempt
from ui.runtime import access_control, server_state

MAX_BODY_BYTES = 100_000
WINDOW_SECONDS = 10
MAX_FROM_ONE, MAX_FROM_ALL = 30, 5_000  # requests in one window
MAX_WAITING = 2_000  # requests that wait for the disk

_writer = ThreadPoolExecutor(1, "answers")  # its own, so that a slow disk holds up nothing else
_waiting = asyncio.Semaphore(MAX_WAITING)


class RateLimit:
    """A fixed-window counter for each student, since a whole campus can share one IP address."""

    def __init__(self) -> None:
        self._window, self._total = 0, 0
        self._counts: Counter[str] = Counter()

    def allows(self, visitor: str, now: float) -> bool:
        if (window := int(now // WINDOW_SECONDS)) != self._window:
            self._window, self._total, self._counts = window, 0, Counter()
        if self._counts[visitor] >= MAX_FROM_ONE or self._total >= MAX_FROM_ALL:
            return False
        self._counts[visitor] += 1
        self._total += 1
        return True


_rate_limit = RateLimit()


async def _take_answers(request: Request) -> Response:
    if not server_state.serves_class():
        return _refusal(404, "There is no class here.")
    if (visitor := access_control.visitor_secret(request.cookies)) is None:
        return _refusal(403, "Allow cookies, and load this page again.")
    if _waiting.locked() or not _rate_limit.allows(visitor, time.monotonic()):
        return _refusal(429, "Too many answers are arriving at once.")
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_BODY_BYTES:
                return _refusal(413, f"A request may have at most {MAX_BODY_BYTES:,} bytes.")
        lesson_id, name, attempts = _read(body)
    except (ClientDisconnect, InputError, ValueError, TypeError, KeyError, RecursionError):
        return _refusal(400, "The answers could not be read.")
    if access_control.has_host_key(request.cookies):
        return JSONResponse({"name": name, "host": True})
    if (lesson := course_shelf.lessons().get(lesson_id)) is None:
        return _refusal(409, "This lesson is no longer offered. Load this page again.")
    async with _waiting:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(_writer, _save, visitor, lesson, attempts, name)


def _read(body: bytes) -> tuple[str, str, list[Attempt]]:
    """Answers that were given before the class started are left out."""
    sent, class_age = json.loads(body, parse_int=float), time.time() - roster.started()
    attempts = [
        Attempt(str(a["question"]), str(a["id"])[:32], lesson_results.read_answer(a["answer"]))
        for a in sent["attempts"]
        if a["age"] <= max(0, class_age)
    ]
    return str(sent["lesson"]), lesson_results.read_name(sent["name"]), attempts


def _save(visitor: str, lesson: Lesson, attempts: list[Attempt], name: str) -> Response:
    try:
        lesson_results.record(visitor, lesson, attempts, name)
    except InputError as error:
        return _refusal(507, str(error))
    if server_state.library().class_results.unsaved(visitor):
        return _refusal(507, "Your teacher's computer cannot save at the moment.")
    return JSONResponse({"name": lesson_results.name_of(visitor)})


def _refusal(status: int, reason: str) -> Response:
    return JSONResponse({"error": reason}, status)


ROUTE = Route("/class-answers", _take_answers, methods=["POST"])
