import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_kernels_agree_with_their_twins_on_a_generic_processor():
    """Without AVX, sixteen lanes are four registers, as on Arm."""
    files = [str(Path(__file__).parents[1] / "models")]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "twin", *files]
    generic = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    done = subprocess.run(command, env=generic, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
