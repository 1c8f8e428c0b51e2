"""What the server does once it has its port, however it was started."""

import threading
import webbrowser

import streamlit as st

from ui.runtime import streamlit_internals
from ui.runtime.server import LOCAL_NAMES, serves_class


def refuse_other_host_names() -> None:
    """Or a web page could point a name of its own at this machine, and read the user's work."""
    if not serves_class() and not st.get_option("server.allowedHosts"):
        streamlit_internals.set_server_option("server.allowedHosts", list(LOCAL_NAMES))


def open_browser() -> None:
    """Streamlit does this for a plain script, but not for `st.App`."""
    if not st.get_option("server.headless"):
        address = streamlit_internals.server_url()
        # Some browsers' commands return only when their window is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
