import socket

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from ui.runtime import streamlit_internals
from ui.runtime.compressed_bundles import CompressedBundles

PLOTLY = next(streamlit_internals.STATIC_FOLDER.glob("static/js/PlotlyChart.*.js"))


@pytest.fixture(scope="module")
def client():
    return TestClient(CompressedBundles(PlainTextResponse("from Streamlit")))


@pytest.mark.parametrize("base", ["", "/course/glove"])
def test_a_bundle_arrives_whole_at_a_third_of_its_size(client, base):
    reply = client.get(f"{base}/static/js/{PLOTLY.name}")
    assert reply.content == PLOTLY.read_bytes()
    assert reply.num_bytes_downloaded < PLOTLY.stat().st_size / 3
    assert reply.headers["content-type"].startswith("text/javascript")


def test_every_other_request_goes_to_streamlit(client):
    plain = client.get(f"/static/js/{PLOTLY.name}", headers={"accept-encoding": "identity"})
    others = [client.get(path) for path in ("/", "/static/js/none.js", "/static/%2e%2e/index.html")]
    assert {reply.text for reply in [plain, *others]} == {"from Streamlit"}


def test_connections_send_small_replies_at_once():
    with streamlit_internals._bind_without_delay("127.0.0.1", 0, 1) as listener:
        listener.setblocking(True)
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
