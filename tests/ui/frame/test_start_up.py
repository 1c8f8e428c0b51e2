import subprocess
import sys
from pathlib import Path


def test_pandas_is_loaded_before_any_thread_can_draw():
    check = "import sys, ui.frame.page_frame; assert 'pandas' in sys.modules"
    assert (
        subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[3]).returncode == 0
    )
