"""What the server does once it has its port, however it was started."""

import threading
import webbrowser

from streamlit import config
from streamlit.web.server import server_util

from ui.runtime.server import LOCAL_NAMES, serves_class


def refuse_other_host_names() -> None:
    """Or a web page could point a name of its own at this machine, and read the user's work."""
    if not serves_class() and not config.get_option("server.allowedHosts"):
        config.set_option("server.allowedHosts", list(LOCAL_NAMES))


def open_browser() -> None:
    """Streamlit does this for a plain script, but not for `st.App`."""
    if not config.get_option("server.headless"):
        host = server_util.get_display_address(config.get_option("server.address") or "localhost")
        address = server_util.get_url(f"[{host}]" if ":" in host else host)
        # Some browsers' commands return only when their window is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
