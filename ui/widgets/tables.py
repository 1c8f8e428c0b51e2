"""Tables, each with its CSV download."""

import codecs
import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import IO, Any

import pandas as pd
import pyarrow as pa
import streamlit as st

from ui.frame import escaping, findings
from ui.runtime import tasks

_ROWS_SENT = 2000  # the download has them all
_ROW_PIXELS = 35
_BLOCK_CELLS = 50_000


@dataclass(frozen=True)
class _Encoded:
    table: pd.DataFrame
    sent: pa.Table
    floats: list[str]

    @classmethod
    def of(cls, make: Callable[[], pd.DataFrame]) -> "_Encoded":
        table = make()
        sent = pa.Table.from_pandas(table.head(_ROWS_SENT), nthreads=1)
        return cls(table, sent, _floats(table))


def show(
    table: pd.DataFrame | Callable[[], pd.DataFrame],
    name: str,
    formats: Mapping[str, str] | None = None,
    rows: int = 10,
    pick: bool = False,
    ticked: int | None = None,
    on_tick: Callable[[int], None] | None = None,
) -> int | None:
    """Draw the columns, not the index. `name` names the file, and is unique on the page.

    `formats` maps columns to printf formats, or to "percent" or "localized". With `pick`, a row
    can be ticked or its first word clicked, and its position is returned.
    Where something else can make the same choice, pass the chosen row as `ticked`, and `on_tick`
    is called with the row that the user ticks.
    Give the table as `partial(function, arguments)`, and it is made once for every visitor: see
    `tasks.shared`.
    """
    if isinstance(table, pd.DataFrame):
        sent, floats = table.head(_ROWS_SENT), _floats(table)
    else:
        encoded = tasks.shared(_Encoded.of, table)
        table, sent, floats = encoded.table, encoded.sent, encoded.floats
    formats = dict.fromkeys(floats, "%.2f") | dict(formats or {})
    findings.keep(f"table {name}", findings.Table(name, table))

    def on_select() -> None:
        chosen = st.session_state[f"table {name}"]["selection"]["rows"]
        # The browser also reports the tick that it was given, along with any other change.
        if on_tick and chosen and chosen[0] != ticked:
            on_tick(chosen[0])

    def on_click() -> None:
        row = st.session_state[f"clicked {name}"]["row"]
        st.session_state[f"table {name}"] = {"selection": {"rows": [row]}}

    columns: dict[str, Any] = {
        c: st.column_config.NumberColumn(format=f) for c, f in formats.items()
    }
    if pick and table.dtypes.iloc[0].kind == "O":
        columns[table.columns[0]] = st.column_config.ButtonColumn(
            type="tertiary", alignment="left", on_click=on_click, key=f"clicked {name}"
        )
    if on_tick:
        st.session_state[f"table {name}"] = {
            "selection": {"rows": [] if ticked is None else [ticked]}
        }
    event: Any = st.dataframe(
        sent,
        hide_index=True,
        height=_ROW_PIXELS * (1 + max(1, min(rows, len(table)))) + 3,
        row_height=_ROW_PIXELS,
        column_config=columns,
        key=f"table {name}",
        on_select=on_select if on_tick else "rerun" if pick else "ignore",
        selection_mode="single-row",
        alt=name.replace("-", " "),
    )
    all_rows = f"CSV of all {len(table):,} rows" if len(table) > _ROWS_SENT else "CSV"
    download(lambda: table, name, all_rows)
    picked = event.selection.rows if pick else []
    return picked[0] if picked and picked[0] < len(table) else None


def _floats(table: pd.DataFrame) -> list[str]:
    return [name for name, kind in zip(table, table.dtypes, strict=True) if kind.kind == "f"]


def renamed(table: pd.DataFrame, titles: Mapping[str, str]) -> pd.DataFrame:
    """Select the columns that `titles` names, and rename them."""
    return table[list(titles)].rename(columns=titles)


def download(
    make: Callable[[], pd.DataFrame | Iterable[pd.DataFrame]], name: str, label: str = "CSV"
) -> None:
    """A button for a table that is made only when it is clicked, whole or in blocks of rows."""
    findings.page_record().shown.setdefault(f"table {name}", findings.Table(name, make))
    st.download_button(
        label,
        lambda: csv_bytes(make()),
        f"{name}.csv",
        "text/csv",
        key=f"download {name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def csv_bytes(table: findings.Rows) -> bytes:
    file = io.BytesIO()
    write_csv(table, file)
    return file.getvalue()


def write_csv(table: findings.Rows, file: IO[bytes]) -> None:
    """Write CSV with a byte-order mark, which tells Excel that the file is UTF-8."""
    if isinstance(table, pd.DataFrame):  # in blocks, so that other threads get their turns
        step = max(1, _BLOCK_CELLS // max(1, table.shape[1]))
        table = [table.iloc[start : start + step] for start in range(0, len(table) or 1, step)]
    file.write(codecs.BOM_UTF8)
    for number, block in enumerate(table):
        safe = block.astype(object).map(escaping.cell).rename(columns=escaping.cell)
        file.write(safe.to_csv(index=False, header=number == 0, lineterminator="\r\n").encode())
