import os
import tempfile
from pathlib import Path
from unittest import mock

import hypothesis
import pytest

_home = tempfile.TemporaryDirectory(prefix="glovelab-tests-", ignore_cleanup_errors=True)
os.environ["GLOVELAB_HOME"] = _home.name
# A copy on this machine would change the default model of every text that is not English.
os.environ["GLOVELAB_MULTILINGUAL"] = str(Path(_home.name, "no multilingual background"))

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_packaged_components():
    """The app has none, and AppTest would spend half of every test looking for them."""
    search = "streamlit.components.v2.manifest_scanner.scan_component_manifests"
    with mock.patch(search, return_value=[]):
        yield


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).with_name("browser")):
            item.add_marker(pytest.mark.browser)
