import socket
from types import SimpleNamespace

import psutil
import pytest

from ui.course.classroom.join_address import addresses, completed

CARDS = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.5"}


@pytest.fixture(autouse=True)
def cards(monkeypatch):
    found = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in CARDS.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(CARDS, SimpleNamespace(isup=True))
    )


def test_phones_get_the_real_network_card_and_not_localhost():
    offered = addresses("http://localhost:8600/host", "0.0.0.0", 8600)
    assert offered == ["http://192.168.1.5:8600/", "http://172.17.0.1:8600/"]


def test_behind_a_proxy_they_get_the_address_that_the_host_uses():
    offered = addresses("https://school.example/lab/host", "localhost", 8501)
    assert offered == ["https://school.example/lab/"]


def test_a_typed_host_name_leads_to_the_light_lesson():
    assert completed("http://10.0.0.2:8501") == "http://10.0.0.2:8501/lesson/"
    assert completed("https://lab.example/") == "https://lab.example/lesson/"
    assert completed("https://lab.example/exercises") == "https://lab.example/exercises"
