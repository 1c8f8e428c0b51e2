"""One view as a single HTML file, for slides or an iframe."""

import secrets

from ui.course.publishing import site_scripts
from ui.course.publishing.recording.view_blocks import blocks_of
from ui.frame import findings
from ui.frame.findings import PageRecord
from ui.frame.report import export_menu


def offer() -> None:
    """Draw the button in the export menu."""
    record = findings.page_record()
    export_menu.other_exports().download_button(
        "This view, for slides (HTML)",
        lambda: view_html(record),
        "glove-lab-view.html",
        "text/html",
        help="One small file with the figures and animations. It works offline and in an iframe.",
        on_click="ignore",
        icon=":material/slideshow:",
    )


def view_html(record: PageRecord) -> str:
    title = record.question or record.source
    view = {"title": title, "source": record.source, "blocks": blocks_of(record)}
    scripts = [site_scripts.bundle("single_view"), site_scripts.data_script("view", view)]
    if site_scripts.needs_plotly([view]):
        scripts.append(site_scripts.plotly_script())
    nonce = secrets.token_hex(16)
    tags = "".join(f'<script nonce="{nonce}">{script}</script>' for script in scripts)
    return site_scripts.page(title, "en", f"'nonce-{nonce}'", tags)
