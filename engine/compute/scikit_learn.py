"""scikit-learn, imported on first use, because the import takes about a second."""

import threading
from typing import Any

_lock = threading.Lock()


def sklearn() -> Any:
    """The package. Its imports are circular, and fail if two threads run them at once."""
    with _lock:
        import sklearn.cluster
        import sklearn.decomposition
        import sklearn.metrics
        import sklearn.utils.extmath

    return sklearn
