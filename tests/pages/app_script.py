"""AppTest runs scripts, and app.py is a server. This is its `main`, as a script."""

from ui.course import banner
from ui.frame.page_frame import show_page
from ui.widgets.selection import selection_bar

show_page(banner.show, selection_bar.show)
