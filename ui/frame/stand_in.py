"""The sample that the menu opens in place of Wikipedia, on a page that needs sentences.

menu.js names it in the address, and leads back to Wikipedia for as long as it is named there.
"""

import streamlit as st

from ui.frame import escaping, url
from ui.frame.view import View

_SIGNS_OF_WORK = ("counts", "model", "where")


def notice(current: View) -> None:
    """Say that the corpus was changed, until the visitor picks one or works on this one."""
    if not (named := st.query_params.get(url.STAND_IN)):
        return
    if named != current.source or any(name in st.query_params for name in _SIGNS_OF_WORK):
        _keep()
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f":material/swap_horiz: The corpus is now **{escaping.md(current.title)}**, because "
            "the Wikipedia sample has no sentences.",
            width="content",
        )
        back = "Otherwise the menu goes back to Wikipedia on the pages that need no sentences."
        icon = ":material/push_pin:"
        st.button("Keep it on all pages", on_click=_keep, type="tertiary", icon=icon, help=back)


def _keep() -> None:
    url.put(**{url.STAND_IN: None})
