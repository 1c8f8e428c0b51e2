import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from engine import InputError
from engine.errors import Stopped
from engine.progress import Progress
from engine.storage import dataset_downloads

CONTENT = b"words " * 50_000


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The only download on offer is one from this machine."""
    (tmp_path / "toy").write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url, md5 = f"http://127.0.0.1:{server.server_port}/toy", hashlib.md5(CONTENT).hexdigest()
        toy = dataset_downloads.Download("Toy", "", "text", url, len(CONTENT), md5)
        monkeypatch.setattr(dataset_downloads, "DOWNLOADS", {"toy": toy})
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def test_a_download_reports_progress_and_is_kept_for_offline_use(server, tmp_path):
    shares = []
    progress = Progress(lambda _stage, share: shares.append(share))
    assert dataset_downloads.fetch("toy", tmp_path / "a", progress=progress).read_bytes() == CONTENT
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1
    server.shutdown()
    server.server_close()
    assert dataset_downloads.fetch("toy", tmp_path / "a").read_bytes() == CONTENT
    with pytest.raises(InputError, match="internet connection"):
        dataset_downloads.fetch("toy", tmp_path / "b")


def test_a_wrong_checksum_or_a_stop_keeps_nothing(server, tmp_path):
    (tmp_path / "toy").write_bytes(CONTENT[1:])
    with pytest.raises(InputError, match="checksum"):
        dataset_downloads.fetch("toy", tmp_path / "a")
    progress = Progress()
    progress.stop.set()
    with pytest.raises(Stopped):
        dataset_downloads.fetch("toy", tmp_path / "a", progress=progress)
    assert list((tmp_path / "a").iterdir()) == []
