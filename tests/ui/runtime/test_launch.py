"""The real command, started as a user starts it."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell script"),
]

# Any attempt to look up or reach another machine is printed, and refused.
LAUNCH = """
import sys

def only_local(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect"):
        target = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if target not in ("localhost", "127.0.0.1", "::1", "0.0.0.0", None):
            print("LEAVING FOR", target, flush=True)
            raise OSError("not this machine")

sys.addaudithook(only_local)
from ui.runtime.launch import main
main()
"""


class App:
    def __init__(self, folder, process):
        self.folder, self.process = folder, process

    def read(self, name):
        path = self.folder / name
        return path.read_text("cp1252") if path.exists() else ""

    def wait_for(self, name, pattern):
        deadline = time.monotonic() + 300
        while not (found := re.search(pattern, self.read(name))):
            assert self.process.poll() is None and time.monotonic() < deadline, self.read("console")
            time.sleep(0.05)
        return found[1]


@contextmanager
def started(folder, *arguments):
    """With a Western Windows console's encoding, and a browser that notes its addresses."""
    browser = folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
    browser.chmod(0o755)
    variables = {"BROWSER": str(browser), "GLOVELAB_HOME": str(folder / "home")}
    variables |= {"PYTHONIOENCODING": "cp1252", "STREAMLIT_SERVER_PORT": "0"}
    with (folder / "console").open("wb") as console:
        process = subprocess.Popen(
            [sys.executable, "-c", LAUNCH, *arguments],
            cwd=Path(__file__).parents[3],
            env=os.environ | variables,
            stdout=console,
            stderr=console,
        )
    try:
        yield App(folder, process)
    finally:
        process.kill()
        process.wait()


def cookies_for_a_page(port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(f"http://127.0.0.1:{port}/", headers={"Accept": "text/html"})
    with direct.open(request, timeout=120) as response:
        return re.findall(r"glovelab_visitor=(\w+)", str(response.headers))


def accepts(port, host_name):
    """Whether a session opens on our own server for a browser that knows it by this name."""
    with socket.create_connection(("127.0.0.1", port)) as line:
        origin = f"http://{host_name}:{port}"
        try:
            with connect(f"ws://{host_name}:{port}/_stcore/stream", sock=line, origin=origin):
                return True
        except InvalidStatus:
            return False


def test_a_plain_start_opens_a_browser_and_serves_this_machine_alone(tmp_path):
    (tmp_path / "Чехов.txt").write_text("the cat sat on the mat")
    with started(tmp_path, str(tmp_path / "Чехов.txt")) as app:
        port = int(app.wait_for("opened", r"^http://localhost:(\d+)\n"))
        assert cookies_for_a_page(port) == []
        assert accepts(port, "localhost") and accepts(port, "127.0.0.1")
        assert not accepts(port, "school.example")
    assert "Reading \\u0427" in app.read("console") and "LEAVING" not in app.read("console")
    assert len(app.read("opened").split()) == 1


def test_a_start_for_a_class_prints_its_address_and_tells_visitors_apart(tmp_path):
    with started(tmp_path, "--class", "--no-browser") as app:
        port = int(app.wait_for("console", r"For the class: http://[\w.]+:(\d+)/"))
        (first,), (second,) = cookies_for_a_page(port), cookies_for_a_page(port)
        assert first != second
        assert accepts(port, "school.example")
    assert f"http://localhost:{port}/host?key=" in app.read("console")
    assert app.read("opened") == "" and "LEAVING" not in app.read("console")
