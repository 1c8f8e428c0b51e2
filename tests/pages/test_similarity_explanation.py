from streamlit.testing.v1 import AppTest


def script():
    from ui.widgets.concordance.text_lines import word_lines
    from ui.widgets.similarity_explanation import why_close

    why_close("fox", "owl", "pair")
    word_lines("fox", "word")


def test_a_context_is_a_click_from_its_lines():
    app = AppTest.from_function(script, default_timeout=240)
    app.query_params["corpus"] = "four-sentences"
    app.run()
    app.pills(key="context pair 1").set_value("runs").run()
    prose = " ".join(part.value for part in app.markdown)
    assert "`fox` with `runs`: **1**, from 1 occurrence." in prose
    assert "There is no occurrence of `owl` with `runs`" in prose
    assert "`fox` has 2 occurrences." in prose
    assert [pills.value for pills in app.pills] == [None, "runs", None]
