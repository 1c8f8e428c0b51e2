"""A tiny stand-in for the multilingual model, and a hub on this machine that serves it."""

import hashlib
import json
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from huggingface_hub import constants

from engine.models.borrowed import multilingual_download

GERMAN = (
    "Der König ritt mit dem Pferd zu seinem Schloss.\n"
    "Die Königin sang nicht in ihrem Garten, und das Kind schlief.\n"
) * 60 + "Ein Fürst kam auch.\n"
LETTERS = "abcdefghijklmnopqrstuvwxyzäöü"
PIECES = ["<s>", "<pad>", "</s>", "<unk>", "▁", "▁König", "▁Fürst", "▁die", "▁Die", "in"]
PIECES += [*LETTERS, *LETTERS.upper()]
TABLE = np.random.default_rng(0).standard_normal((len(PIECES), 48)).astype("<f4")
TABLE[PIECES.index("▁Fürst")] = TABLE[PIECES.index("▁König")] + 0.1


@cache
def files():
    tokenizer = {
        "version": "1.0",
        "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "add_prefix_space": True},
        "model": {"type": "Unigram", "unk_id": 3, "vocab": [(piece, -1.0) for piece in PIECES]},
    }
    tensors = {
        "before": {"dtype": "F32", "shape": [2], "data_offsets": [0, 8]},
        "embeddings.word_embeddings.weight": {
            "dtype": "F32",
            "shape": TABLE.shape,
            "data_offsets": [8, 8 + TABLE.nbytes],
        },
    }
    header = json.dumps(tensors).encode()
    weights = len(header).to_bytes(8, "little") + header + bytes(8) + TABLE.tobytes()
    return {"tokenizer.json": json.dumps(tokenizer).encode(), "model.safetensors": weights}


def copy_to(folder):
    folder.mkdir(exist_ok=True)
    for name, content in files().items():
        (folder / name).write_bytes(content)


class _Hub(BaseHTTPRequestHandler):
    """`server.fault` strikes the weights."""

    def do_HEAD(self):
        name = self.path.rpartition("/")[2]
        fault = self.server.fault if name.endswith(".safetensors") else None
        self.server.requests.append((self.command, self.path, self.headers.get("Authorization")))
        content = files().get(name)
        if fault == "gone" or content is None:
            self.send_error(404)
            return b""
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", multilingual_download.REVISION)
        self.end_headers()
        return {"cut off": content[:100], "altered": content[::-1]}.get(fault, content)

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@contextmanager
def serving(tmp_path, monkeypatch):
    """The stand-in is the pinned model, and `server.folder`, where it belongs, is empty."""
    for name, content in files().items():
        file = multilingual_download.File(len(content), hashlib.sha256(content).hexdigest())
        monkeypatch.setitem(multilingual_download.FILES, name, file)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as server:
        server.fault, server.requests, server.folder = None, [], tmp_path / "multilingual"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv(multilingual_download.FOLDER_VARIABLE, str(server.folder))
        yield server
        server.shutdown()
