"""A real class server: behind the manual's reverse proxy, and killed while it takes answers."""

import asyncio
import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks import driver
from benchmarks.phones import Phone, lost_answers
from ui.runtime import home_folder

NAME = "lab.example.org"  # never looked up: the test's sockets are opened on loopback
# Caddy signs its own certificate, listens on loopback only, and changes nothing on the machine.
OFFLINE = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port %d
}
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def server(home):
    with driver.serving(home, "--class") as server:
        yield server


@pytest.fixture
def code(server, home):
    return json.loads((home / home_folder.SECRETS).read_text())["join_code"]


@contextmanager
def proxy(folder, app_port):
    """Gives a function that opens a TLS connection to Caddy, with its certificate checked."""
    manual = (driver.ROOT / "docs/hosting.md").read_text("utf-8")
    (recipe,) = re.findall(r"```caddyfile\n(.*?)```", manual, re.DOTALL)
    assert recipe.count("localhost:8501") == 1 and recipe.startswith(NAME)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "Caddyfile").write_text(OFFLINE % port + recipe.replace("8501", str(app_port)))
    places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))

    def secure_socket():
        tls = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        return tls.wrap_socket(socket.create_connection(("127.0.0.1", port)), server_hostname=NAME)

    caddy = subprocess.Popen([shutil.which("caddy"), "run"], cwd=folder, env=places)
    try:
        deadline = time.monotonic() + 60
        while True:
            try:
                secure_socket().close()
                break
            except OSError:
                assert caddy.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
        yield secure_socket
    finally:
        caddy.kill()
        caddy.wait()


@pytest.mark.skipif(not (shutil.which("caddy") or os.environ.get("CI")), reason="needs Caddy")
def test_the_manuals_proxy_carries_pages_and_the_websocket_over_tls(server, code, tmp_path):
    with proxy(tmp_path, urlsplit(server.address).port) as secure_socket:

        def get(path, cookie=""):
            connection = http.client.HTTPConnection(NAME)
            with secure_socket() as connection.sock:
                connection.request("GET", path, headers={"Cookie": cookie})
                reply = connection.getresponse()
                return reply.status, reply.headers, reply.read()

        assert get("/")[0] == get("/lesson/")[0] == 403
        status, headers, _ = get(f"/lesson/?join={code}")
        assert (status, headers["Location"]) == (303, "./") and "Secure" in headers["Set-Cookie"]
        cookie = headers["Set-Cookie"].partition(";")[0]
        status, _, page = get("/", cookie)
        assert status == 200 and b'id="root"' in page

        # The socket is already encrypted, so the address begins with ws.
        options = {"origin": f"https://{NAME}", "additional_headers": {"Cookie": cookie}}
        with connect(f"ws://{NAME}/_stcore/stream", sock=secure_socket(), **options) as stream:
            stream.send(BackMsg(rerun_script={"page_name": "host"}).SerializeToString())
            assert ForwardMsg.FromString(stream.recv(60)).WhichOneof("type") == "new_session"


def test_no_acknowledged_answer_is_lost_in_a_kill(server, home, code):
    """This ends the module's server, so it comes last."""
    port = urlsplit(server.address).port
    stranger, phones = Phone(port), [Phone(port, f"glovelab_join={code}") for _ in range(10)]

    async def answer(phone):
        for number in range(15):
            await phone.answer("solid-ratio", str(100 + number))
            if sum(len(each.acknowledged) for each in phones) == 60 and phone.failures == 0:
                psutil.Process(server.pid).kill()
            if phone.failures:
                break
        phone.close()

    async def lecture():
        await answer(stranger)
        await asyncio.gather(*map(answer, phones))

    asyncio.run(lecture())
    assert not stranger.acknowledged
    assert 60 <= sum(len(phone.acknowledged) for phone in phones) < 150
    assert lost_answers(home, phones) == 0
