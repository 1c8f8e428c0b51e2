import pytest


def has_notice(app):
    return any("Wikipedia sample has no sentences" in each.value for each in app.caption)


def test_the_page_says_that_the_menu_changed_the_corpus(open_page):
    app = open_page("matrix", corpus="royals", stand_in="royals")
    assert has_notice(app) and "stand_in" in app.query_params


@pytest.mark.parametrize("own", [{"corpus": "bank"}, {"corpus": "royals", "counts": "2-flat-1"}])
def test_another_corpus_or_own_settings_end_the_stand_in(open_page, own):
    app = open_page("matrix", stand_in="royals", **own)
    assert not has_notice(app) and "stand_in" not in app.query_params
