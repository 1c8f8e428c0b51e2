from ui.course.publishing import publish_section
from ui.course.publishing.lesson_site import Site
from ui.course.publishing.recording.disclosure import Disclosure


def downloads(app):
    return [button.proto.label for button in app.get("download_button")]


def test_the_author_sees_what_the_site_quotes_before_downloading(open_page, monkeypatch):
    def build_site(lesson, owner, home, progress):
        quoted = Disclosure("Diary", ("the cat sat",), ("monday.txt",), ("the", "cat"), 3)
        return Site({"index.html": b""}, [quoted], [])

    monkeypatch.setattr(publish_section, "build_site", build_site)
    app = open_page("lessons", show="publish")
    assert "Website (zip)" not in downloads(app)
    next(button for button in app.button if button.label == "Prepare the site").click().run()
    listed = [table.value.iloc[:, 0].tolist() for table in app.dataframe]
    assert listed == [["the cat sat"], ["monday.txt"], ["the", "cat"]]
    assert {"Website (zip)", "SCORM 1.2 package", "This view, for slides (HTML)"} < {
        *downloads(app)
    }


def test_a_controls_whole_number_selects_a_sliders_decimal_step(open_page):
    app = open_page("objective", corpus="bank", show="weights", x_max=100)
    assert app.select_slider(key="url_x_max").value == 100
