"""One test for each private part of Streamlit that the app uses. Run them after an upgrade."""

import ast
from pathlib import Path
from unittest import mock

import pytest
import streamlit as st
from streamlit import net_util
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.util import patch_config_options

from ui.runtime import streamlit_internals

ROOT = Path(__file__).parents[3]
PUBLIC_MODULES = {"streamlit", "streamlit.typing", "streamlit.errors", "streamlit.testing.v1"}


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "streamlit":
            yield from (f"streamlit.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_only_one_module_imports_private_parts_of_streamlit():
    importers = {
        path.name
        for path in [ROOT / "app.py", *ROOT.glob("ui/**/*.py"), *ROOT.glob("pages/*.py")]
        for module in imported_modules(path)
        if module.startswith("streamlit.") and module not in PUBLIC_MODULES
    }
    assert importers == {"streamlit_internals.py"}


def test_delta_generator_is_the_type_of_a_container():
    assert isinstance(st.sidebar, streamlit_internals.Container)


def test_get_external_ip_is_replaced_however_the_app_is_started():
    assert net_util.get_external_ip.__module__ == streamlit_internals.__name__
    assert net_util.get_external_ip() is None


def test_cli_main_runs_the_app():
    with mock.patch("streamlit.web.cli._main_run") as run, pytest.raises(SystemExit, match="0"):
        streamlit_internals.run_server(ROOT / "app.py", ["--server.port", "8123"])
    assert run.call_args.args[0] == str(ROOT / "app.py")
    assert run.call_args.kwargs["flag_options"]["server_port"] == 8123


def test_config_set_option_sets_a_server_option():
    before = st.get_option("server.allowedHosts")
    streamlit_internals.set_server_option("server.allowedHosts", ["localhost"])
    after = st.get_option("server.allowedHosts")
    streamlit_internals.set_server_option("server.allowedHosts", before)
    assert after == ["localhost"]


@pytest.mark.parametrize(
    ("address", "host"), [("0.0.0.0", "localhost"), ("::1", "[::1]"), (None, "localhost")]
)
def test_server_util_gives_the_address_for_a_browser(address, host):
    with patch_config_options({"server.address": address, "server.port": 8123}):
        assert streamlit_internals.server_url() == f"http://{host}:8123"


def test_the_script_run_context_says_which_fragment_is_running():
    def page():
        import streamlit as st

        from ui.runtime import streamlit_internals as internals

        @st.fragment
        def fragment():
            context.fragment_ids_this_run = [internals.ThreadState.get().fragment_id]
            st.text(internals.is_outside_rerun_fragment())

        context = internals.get_script_run_ctx()
        st.text(internals.is_outside_rerun_fragment())
        fragment()
        st.text(internals.is_outside_rerun_fragment())
        context.fragment_ids_this_run = None

    shown = AppTest.from_function(page, default_timeout=60).run()
    assert [text.value for text in shown.text] == ["False", "False", "True"]
