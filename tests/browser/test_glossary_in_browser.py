from playwright.sync_api import expect

from ui.frame.glossary import glossary_script
from ui.frame.report.html_report import markdown_renderer

TEXT = """Its `loss`, **window** and “epoch” are the user's words, in corpus.txt and Tokenism.
Tokens have a PPMI-SVD vector (p = 0.2), and a token has a p and a **logDice**."""
MARKED = "[...CSS.highlights.get('term') ?? []].map(String)"
CENTRE = """() => {
    const {x, y, width, height} = [...CSS.highlights.get('term')][0].getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def test_terms_are_marked_once_and_explained_by_hover_tap_and_keyboard(browser):
    explanations = glossary_script.explanations()
    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        script = f"<script>{glossary_script.source()}</script>"
        page.set_content(markdown_renderer().render(TEXT) + script)
        page.wait_for_function(f"{MARKED}.length")
        assert page.evaluate(MARKED) == ["Tokens", "PPMI-SVD", "vector", "p", "logDice"]
        tip = page.get_by_role("tooltip")
        for point_at in (page.mouse.move, page.touchscreen.tap):
            point_at(*page.evaluate(CENTRE))
            expect(tip).to_have_text(explanations["token"])
            page.keyboard.press("Escape")
            expect(tip).to_be_hidden()
        page.touchscreen.tap(1, 1)
        reached = set()
        for _ in range(6):
            page.keyboard.press("Tab")
            reached.update(tip.all_inner_texts())
        assert reached >= {explanations[term] for term in ("token", "PPMI-SVD", "p-value")}
