"""scikit-learn's t-SNE, run in a child process so that it shows progress and can be stopped.

Called directly it can do neither, and 5,000 words take 20 s of CPU time.
"""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from engine.analysis.geometry.principal_components import pca
from engine.errors import InputError
from engine.progress import SILENT, Progress

FEWEST_POINTS = 5
_ITERATIONS = 600
_SCRIPT = f"""
import numpy as np
from sklearn.manifold import TSNE

rows, start = np.load("rows.npy"), np.load("start.npy")
perplexity = min(30, max(2, len(rows) / 8))
model = TSNE(perplexity=perplexity, max_iter={_ITERATIONS}, init=start, random_state=0, verbose=2)
np.save("points.npy", model.fit_transform(rows))
"""


def tsne(matrix: np.ndarray, *, progress: Progress = SILENT) -> np.ndarray:
    """(rows, 2) points. They start from PCA's, so that the two maps lie the same way round."""
    if len(matrix) < FEWEST_POINTS:
        raise InputError(
            f"t-SNE needs at least {FEWEST_POINTS} words, and the map has {len(matrix)}. Use PCA."
        )
    start = pca(matrix).points
    start += np.random.default_rng(0).normal(0, 1e-3, start.shape)  # separates identical rows
    with TemporaryDirectory() as name:
        folder = Path(name)
        np.save(folder / "rows.npy", matrix)
        np.save(folder / "start.npy", start * 1e-4 / start.std())
        _run(folder, progress)
        return np.load(folder / "points.npy")


def _run(folder: Path, progress: Progress) -> None:
    log, command = folder / "log", [sys.executable, "-u", "-c", _SCRIPT]
    with log.open("wb") as output, subprocess.Popen(command, cwd=folder, stdout=output) as process:
        try:
            while process.poll() is None:
                done = max(map(int, re.findall(rb"Iteration (\d+)", log.read_bytes())), default=0)
                progress.step("Moving the words", done / _ITERATIONS)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.2)
        finally:
            process.kill()
    if process.returncode:
        raise InputError("t-SNE ended early, perhaps for lack of memory. Map fewer words.")
