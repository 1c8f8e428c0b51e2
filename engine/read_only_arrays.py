"""Values are shared between visitors and threads, so their arrays cannot be written to."""

from collections.abc import Iterable
from typing import Any

import numpy as np


class ReadOnlyArrays:
    """For a frozen dataclass: locks its arrays when it is made, copied or unpickled."""

    def __post_init__(self) -> None:
        for array in self._arrays():
            array.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def _arrays(self) -> Iterable[np.ndarray]:
        return [value for value in vars(self).values() if isinstance(value, np.ndarray)]
