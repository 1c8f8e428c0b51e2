"""Everything that the app takes from outside Streamlit's public Python API.

No other module imports a private part of Streamlit, so an upgrade can break only this one.
`ui/frame/assets/streamlit_dom.js` does the same for Streamlit's HTML.
"""

import socket
from collections.abc import Sequence
from pathlib import Path

from streamlit import config, file_util, net_util
from streamlit.components.v2 import manifest_scanner
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx
from streamlit.web import cli
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_server

Container = DeltaGenerator  # the type of `st.container()` and of a column
STATIC_FOLDER = Path(file_util.get_static_dir())

# Streamlit would ask a web service for this machine's public address, and has no option for it.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]
_bind_socket = starlette_server._bind_socket


def _bind_without_delay(address: str, port: int, backlog: int) -> socket.socket:
    """Streamlit's socket keeps Nagle's algorithm on, which holds back small replies by 40 ms."""
    listener = _bind_socket(address, port, backlog)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run_server(app: Path, flags: Sequence[str]) -> None:
    """Do what `streamlit run` does, in this process."""
    starlette_server._bind_socket = _bind_without_delay
    cli.main(["run", str(app), *flags], "streamlit")


def set_server_option(name: str, value: object) -> None:
    """Set an option that `st.set_option` refuses, such as "server.allowedHosts"."""
    config.set_option(name, value)


def skip_component_search() -> None:
    """Keep each `AppTest` from searching all packages for components. The app uses none."""
    manifest_scanner.scan_component_manifests = lambda *_args, **_options: []


def server_url() -> str:
    """The address at which a browser on this machine reaches the running server."""
    host = server_util.get_display_address(config.get_option("server.address") or "localhost")
    return server_util.get_url(f"[{host}]" if ":" in host else host)


def is_outside_rerun_fragment() -> bool:
    """Whether only fragments are being rerun, and the calling code belongs to none of them."""
    context = get_script_run_ctx()
    fragments = context.fragment_ids_this_run if context else None
    return bool(fragments and ThreadState.get().fragment_id not in fragments)
