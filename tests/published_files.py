"""Files in the formats of published vectors, and a web server for them on this machine."""

import io
import struct
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np


def fasttext_model(words, dim=2, buckets=7, longest=4, labels=()):
    """A `.bin` up to the end of its input matrix, whose values count up from 0."""
    entries, rows = [*words, *labels], len(words) + buckets
    settings = dim, 5, 5, 1, 5, 1, 2, 2, buckets, 3, longest, 100, 1e-4
    header = struct.pack("<2i12id", 793712314, 12, *settings)
    header += struct.pack("<3i2q", len(entries), len(words), len(labels), 100, -1)
    dictionary = b"".join(word + struct.pack("<xq?", 5, word in labels) for word in entries)
    matrix = struct.pack("<?2q", False, rows, dim) + np.arange(rows * dim, dtype="<f4").tobytes()
    return header + dictionary + matrix


def zipped(members):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, content = self.server, self.server.files.get(self.path[1:])
        server.requests += 1
        if content is None:
            self.send_error(404)
            return
        start = int(self.headers["Range"][6:-1]) if server.ranges else 0
        self.send_response(206 if server.ranges else 200)
        if server.ranges:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.send_header("Content-Length", len(content) - start)
        self.end_headers()
        with suppress(ConnectionError):  # the client has read enough
            self.wfile.write(content[start : server.breaks_at(start)])

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    """Set `ranges` to ignore range requests, and `breaks_at(start)` to cut answers short."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.ranges, server.breaks_at = files, True, lambda _start: None
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
