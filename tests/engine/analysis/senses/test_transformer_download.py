"""The contextual model's download, through the real client, from a hub on this machine."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from engine.analysis.senses import transformer_vectors
from engine.errors import InputError

constants = pytest.importorskip("huggingface_hub.constants")

FILES = {"tokenizer.json": b'{"pieces": []}', "model_quantized.onnx": bytes(range(256)) * 40}


class Hub(BaseHTTPRequestHandler):
    """`server.fault` strikes the second file."""

    def do_HEAD(self):
        name = self.path.rpartition("/")[2]
        fault = self.server.fault if name.endswith(".onnx") else None
        self.server.asked.append((self.command, name))
        self.server.requests.append((self.path, self.headers.get("Authorization")))
        content = b"<html>Sign in to the school network" if fault == "portal" else FILES.get(name)
        if isinstance(fault, int) or content is None:
            self.send_error(fault or 404)
            return b""
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        if fault != "portal":
            self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
            self.send_header("X-Repo-Commit", transformer_vectors.REVISION)
        self.end_headers()
        return content[:100] if fault == "cut off" else content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


def point_at(monkeypatch, port):
    address = f"http://127.0.0.1:{port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.fault, server.asked, server.requests = None, [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        point_at(monkeypatch, server.server_port)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr("time.sleep", lambda _: None)  # between the client's own retries
        yield server
        server.shutdown()


def test_the_model_arrives_whole_and_is_then_found_without_asking(hub):
    assert transformer_vectors.downloaded() is None and hub.asked == []
    files = transformer_vectors.download()
    assert [path.read_bytes() for path in files] == list(FILES.values())
    assert {name for _, name in hub.asked} == set(FILES)
    hub.asked.clear()
    assert transformer_vectors.downloaded() == files and hub.asked == []


def test_one_commit_is_asked_for_and_no_token_is_sent(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up_for_this_test")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
    transformer_vectors.download()
    assert {token for _, token in hub.requests} == {None}
    assert all(f"/{transformer_vectors.REVISION}/" in path for path, _ in hub.requests)


def test_a_copy_that_was_downloaded_from_the_main_branch_is_used(hub):
    from huggingface_hub import hf_hub_download

    names = "tokenizer.json", "onnx/model_quantized.onnx"
    earlier = [hf_hub_download(transformer_vectors.MODEL, name, token=False) for name in names]
    assert list(map(str, transformer_vectors.downloaded())) == earlier


@pytest.mark.parametrize("fault", [403, 404, 503, "cut off", "portal"])
def test_a_failure_says_what_to_do_and_the_next_try_mends_it(hub, fault):
    hub.fault = fault
    with pytest.raises(InputError, match=r"could not be downloaded.*Try again"):
        transformer_vectors.download()
    assert transformer_vectors.downloaded() is None
    hub.fault = None
    assert transformer_vectors.download().network.read_bytes() == FILES["model_quantized.onnx"]
    assert hub.asked.count(("GET", "tokenizer.json")) == 1


def test_no_connection_says_what_to_do(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(monkeypatch, deaf.getsockname()[1])
        with pytest.raises(InputError, match="when the machine is online"):
            transformer_vectors.download()
