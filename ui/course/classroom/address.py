"""The address that students open, and its QR code."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
import segno

_LOCAL = ("localhost", "127.0.0.1", "::1")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def addresses(in_browser: str, listening: str | None, port: int) -> list[str]:
    """The likeliest first. `localhost` leads a phone to itself, so it is the last resort."""
    used = urlsplit(in_browser or f"http://localhost:{port}/host")
    own = f"{used.scheme}://{used.netloc}{used.path.rpartition('/')[0]}/"
    others = [] if listening in _LOCAL else [f"http://{ip}:{port}/" for ip in _network_addresses()]
    return list(dict.fromkeys([own, *others] if reaches_others(own) else others or [own]))


def reaches_others(address: str) -> bool:
    return urlsplit(address).hostname not in (*_LOCAL, "0.0.0.0")


def qr_code(address: str) -> str:
    """A PNG's data address. Black on white in any theme, since cameras expect that."""
    return segno.make_qr(address, error="m").png_data_uri(scale=16, border=4)


def _network_addresses() -> list[str]:
    """Read from the network cards, so that nothing is sent anywhere."""
    up = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
    found = [
        (card.lower().startswith(_VIRTUAL), ipaddress.ip_address(entry.address))
        for card, entries in psutil.net_if_addrs().items()
        for entry in entries
        if card in up and entry.family == socket.AF_INET
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for _, ip in sorted(usable, key=lambda entry: entry[0])]
