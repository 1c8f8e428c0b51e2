"""A base class that makes arrays read-only, because visitors and threads share them."""

from collections.abc import Iterable
from typing import Any

import numpy as np


class ReadOnlyArrays:
    """Makes a frozen dataclass's arrays read-only when it is created, copied or unpickled."""

    def __post_init__(self) -> None:
        for array in self._arrays():
            array.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def _arrays(self) -> Iterable[np.ndarray]:
        return [value for value in vars(self).values() if isinstance(value, np.ndarray)]
