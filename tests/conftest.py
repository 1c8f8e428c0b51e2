import os
import tempfile

import hypothesis

_home = tempfile.TemporaryDirectory(prefix="glovelab-tests-", ignore_cleanup_errors=True)
os.environ["GLOVELAB_HOME"] = _home.name

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40
)
hypothesis.settings.load_profile("seeded")
