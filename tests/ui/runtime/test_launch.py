"""The real command, started as a user starts it."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from engine.storage.library import Library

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
def started(folder, *arguments, log="console"):
    """With a Western Windows console's encoding, and a browser that notes its addresses."""
    browser = folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
    browser.chmod(0o755)
    variables = {"BROWSER": str(browser), "GLOVELAB_HOME": str(folder / "home")}
    variables |= {"PYTHONIOENCODING": "cp1252", "STREAMLIT_SERVER_PORT": "0"}
    with (folder / log).open("wb") as console:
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


def visit(port, path="/", **request):
    """The status of a new browser's request to our own server, and the cookies that it gets."""
    jar = CookieJar()
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(jar)
    )
    address, headers = f"http://127.0.0.1:{port}{path}", {"Accept": "text/html"}
    try:
        response = opener.open(urllib.request.Request(address, headers=headers, **request))
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, {c.name: c.value for c in jar if c.name.startswith("glovelab")}


def accepts(port, host_name, cookies=None):
    """Whether a session opens on our own server for a browser that knows it by this name."""
    headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in (cookies or {}).items())}
    with socket.create_connection(("127.0.0.1", port)) as line:
        address, origin = f"ws://{host_name}:{port}/_stcore/stream", f"http://{host_name}:{port}"
        try:
            with connect(address, sock=line, origin=origin, additional_headers=headers):
                return True
        except InvalidStatus:
            return False


def second_start(folder, *arguments):
    with started(folder, *arguments, log="second") as second:
        return second.process.wait(300), second.read("second")


def test_a_plain_start_opens_a_browser_and_serves_this_machine_alone(tmp_path):
    (tmp_path / "Чехов.txt").write_text("the cat sat on the mat")
    with started(tmp_path, str(tmp_path / "Чехов.txt")) as app:
        port = int(app.wait_for("opened", r"^http://localhost:(\d+)\n"))
        assert visit(port) == (200, {})
        assert accepts(port, "localhost") and accepts(port, "127.0.0.1")
        assert not accepts(port, "school.example")
        assert len(app.read("opened").split()) == 1

        (tmp_path / "more.txt").write_text("the dog sat on the log")
        code, said = second_start(tmp_path, str(tmp_path / "more.txt"))
        assert code == 0 and f"already running at http://localhost:{port}" in said
        source = app.wait_for("opened", rf"http://localhost:{port}/corpus\?corpus=(\w+)")
        code, said = second_start(tmp_path, "--class")
        assert code == 1 and "for this machine alone" in said
        code, said = second_start(tmp_path, str(tmp_path / "absent.txt"))
        assert code == 1 and "no such file" in said and "Traceback" not in said
        assert visit(port, "/second-start", data=b"{}")[0] == 403
    assert Library(tmp_path / "home", 10**7).load(source).frequency("dog") == 1
    assert "Reading \\u0427" in app.read("console") and "LEAVING" not in app.read("console")


def test_a_class_needs_its_join_code_and_keeps_its_secrets_over_a_restart(tmp_path):
    printed = r"For the class: http://[\w.]+:(\d+)/lesson/\?join="
    with started(tmp_path, "--class", "--no-browser") as app:
        port, code = int(app.wait_for("console", printed)), app.wait_for("console", r"join=(\w+)")
        key = app.wait_for("console", rf"http://localhost:{port}/host\?key=(\w+)")
        for path in ("/", "/map?join=WRONG", "/host?key=wrong", "/class-invitation", "/media/a"):
            assert visit(port, path) == (403, {})
        assert visit(port, "/_stcore/upload_file/a/b", data=b"", method="PUT")[0] == 403
        assert not accepts(port, "school.example")
        _, first = visit(port, f"/?join={code}")
        status, second = visit(port, f"/map?corpus=bank&join={code[:4].lower()}+{code[4:]}")
        assert status == 200 and first["glovelab_visitor"] != second["glovelab_visitor"]
        _, host = visit(port, f"/host?key={key}")
    assert app.read("opened") == "" and "LEAVING" not in app.read("console")
    with started(tmp_path, "--class", "--no-browser") as app:
        port = int(app.wait_for("console", printed))
        assert all(accepts(port, "school.example", cookies) for cookies in (first, second, host))
