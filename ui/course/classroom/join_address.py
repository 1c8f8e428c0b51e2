"""The address that students open, and its QR code."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import psutil
import segno
import streamlit as st

from ui.runtime import access_control
from ui.runtime.access_control import LOCAL_NAMES
from ui.runtime.startup import lifecycle

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def addresses(in_browser: str, listening: str | None, port: int) -> list[str]:
    """List addresses, likeliest first. `localhost` is last, since phones cannot use it."""
    used = urlsplit(in_browser or f"http://localhost:{port}/host")
    own = f"{used.scheme}://{used.netloc}{used.path.rpartition('/')[0]}/"
    others = [f"http://{ip}:{port}/" for ip in _network_addresses() if listening not in LOCAL_NAMES]
    return list(dict.fromkeys([own, *others] if reaches_others(own) else others or [own]))


def offered(in_browser: str = "") -> list[str]:
    """Return the addresses of the light lesson."""
    found = addresses(in_browser, st.get_option("server.address"), st.get_option("server.port"))
    return [f"{address}lesson/" for address in found]


def completed(typed: str) -> str:
    """A bare host name leads to the light lesson. An address with a path is left as it is."""
    is_bare = re.fullmatch("(https?://)?[^/?#]+/?", typed)
    return f"{typed.removesuffix('/')}/lesson/" if is_bare else typed


def with_join_code(address: str) -> str:
    code = access_control.join_code()
    return f"{address}{'&' if '?' in address else '?'}join={code}" if code else address


def greeting() -> str:
    """What the terminal shows when a class starts."""
    return (
        f"\n  For the class: {' or '.join(map(with_join_code, offered()))}"
        f"\n  The host's private link: {lifecycle.host_link()}"
    )


def reaches_others(address: str) -> bool:
    return urlsplit(address).hostname not in (*LOCAL_NAMES, "0.0.0.0")


def qr_code(address: str) -> str:
    """Return a PNG data URI. It is black on white in any theme, since cameras expect that."""
    return segno.make_qr(address, error="m").png_data_uri(scale=16, border=4)


def _network_addresses() -> list[str]:
    """Read the IPv4 addresses from the network interfaces, without sending anything."""
    up = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
    found = [
        (card.lower().startswith(_VIRTUAL), ipaddress.ip_address(entry.address))
        for card, entries in psutil.net_if_addrs().items()
        for entry in entries
        if card in up and entry.family == socket.AF_INET
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for _, ip in sorted(usable, key=lambda entry: entry[0])]
