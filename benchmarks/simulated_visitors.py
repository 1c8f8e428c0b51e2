"""Simulated visitors. They speak Streamlit's own protocol to a server on this machine."""

import asyncio
import itertools
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from streamlit.proto.AutoRerun_pb2 import AutoRerun
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

_PATIENCE_SECONDS = 300
_HOURS = "skipgram~dim-1000~epochs-10000"
_SEEDS = itertools.count(1)  # every training is a new one


class Visitor:
    def __init__(self, socket: ClientConnection, times: list[float], errors: list[str]) -> None:
        self.socket, self.times, self.errors = socket, times, errors
        self.buttons: dict[str, str] = {}  # ids by label
        self.progress = ""
        self.held: set[str] = set()  # a browser keeps the last run's large messages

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
        request.rerun_script.cached_message_hashes[:] = self.held
        await self.socket.send(request.SerializeToString())
        asked, self.buttons = None, {}
        self.held = set()
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind, element = message.WhichOneof("type"), message.delta.new_element
            if message.metadata.cacheable or kind == "ref_hash":
                self.held.add(message.ref_hash or message.hash)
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
