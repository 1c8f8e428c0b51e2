import pytest

from engine.samples import samples
from ui.frame.report import pins
from ui.runtime import server_state


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()


def test_a_finding_is_pinned_once_as_it_stood_and_can_be_removed(open_page, upload):
    corpus = upload("Cold ice melts. Hot steam rises. Cold ice cracks.\n" * 9, "kettle.txt")
    app = open_page("matrix", corpus=corpus)
    press(app, "Pin this page")
    press(app, "Pin this page")

    def listed():
        return [each.value for each in app.main.markdown if "kettle" in each.value]

    app = open_page("saved", corpus="royals", show="findings")
    assert len(listed()) == 1 and "Matrix" in listed()[0]
    press(app, "Remove it")
    assert listed() == []


@pytest.mark.parametrize("format_2", [False, True])
def test_a_pinned_comparison_goes_with_the_other_upload(open_page, format_2):
    library = server_state.library()
    theirs = library.add(samples()["ice-steam"].corpus(), "Her diary", "ann").id
    press(open_page("texts", corpus="bank", split="corpus", other=theirs), "Pin this page")
    press(open_page("matrix", corpus="bank"), "Pin this page")
    comparison, matrix = library.notes.of(server_state.LOCAL_VISITOR)[-2:]
    assert "Her diary" in comparison.text
    if format_2:
        value = {name: part for name, part in comparison.value.items() if name != "sources"}
        library.put_note(server_state.LOCAL_VISITOR, "bank", comparison.kind, comparison.key, value)
        pins.migrate()
    library.delete_source(theirs, "ann")
    assert not any("Her diary" in note.text for note in library.notes.all())
    assert library.notes.get(server_state.LOCAL_VISITOR, "bank", matrix.kind, matrix.key)
    library.notes.remove(matrix)
