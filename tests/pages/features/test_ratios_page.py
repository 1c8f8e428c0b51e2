TEXT = "\n".join(["ice solid"] * 30 + ["steam solid"] * 10 + ["steam gas"] * 20 + ["x y"])


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption])


def ratio_table(app):
    return app.dataframe[1].value.set_index("Probe k")


def test_ratios_zero_counts_and_lines(open_page, upload):
    app = open_page("ratios", corpus=upload(TEXT), a="Ice", b="steam", probes="solid gas x")
    table = ratio_table(app)
    assert table["Ratio"].tolist() == ["3.00", "0", "none"]
    assert table["Result"].tolist() == ["typical of ice", "typical of steam", "never near either"]
    assert table.loc["solid", ["Count near ice", "Count near steam", "P(k|ice)"]].tolist() == [
        30,
        10,
        1,
    ]
    assert "“solid” is typical of “ice”" in prose(app) and "As published" in prose(app)
    app.selectbox(key="url_probe").select("gas").run()
    assert "`steam` with `gas`: **20**, from 20 occurrences" in prose(app)


def test_one_against_none_is_not_a_finding(open_page):
    app = open_page("ratios", corpus="four-sentences", a="fox", b="owl", probes="runs")
    assert ratio_table(app).loc["runs", ["Ratio", "Result"]].tolist() == ["∞", "too rare to tell"]
    assert "“runs” may be typical of “fox”" in prose(app)


def test_find_probes_replaces_the_suggested_ones(open_page):
    app = open_page("ratios", corpus="ice-steam")
    suggested = list(ratio_table(app).index)
    next(button for button in app.button if button.label == "Find probes").click().run()
    assert len(ratio_table(app)) > len(suggested)


def test_bad_words_get_a_message(open_page, upload):
    assert (
        "Did you mean steam" in open_page("ratios", corpus="ice-steam", b="stean").warning[0].value
    )
    assert "two different" in open_page("ratios", corpus="ice-steam", b="ICE").warning[0].value
    app = open_page("ratios", corpus=upload("one two"), a="one", b="two")
    assert "only near each other" in app.warning[0].value


def test_a_source_without_text_has_ratios(open_page):
    app = open_page("ratios", corpus="wikipedia", a="king", b="river")
    assert "typical of king" in ratio_table(app)["Result"].tolist()
    assert "5,000 most frequent words only" in prose(app) and len(app.info) == 1


def test_the_ticked_row_and_the_lines_agree_after_a_word_changes(open_page, upload):
    app = open_page("ratios", corpus=upload(TEXT), a="ice", b="steam", probes="solid gas y")
    app.selectbox(key="url_probe").select("gas").run()
    for word in ("x", "steam"):
        app.text_input(key="url_b").set_value(word).run()
        (row,) = app.session_state["table ratios"]["selection"]["rows"]
        assert ratio_table(app).index[row] == app.selectbox(key="url_probe").value == "gas"
