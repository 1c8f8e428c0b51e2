def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()


def test_a_finding_is_pinned_once_as_it_stood_and_can_be_removed(open_page, upload):
    corpus = upload("Cold ice melts. Hot steam rises. Cold ice cracks.\n" * 9, "kettle.txt")
    app = open_page("matrix", corpus=corpus)
    press(app, "Pin it")
    press(app, "Pin it")

    def listed():
        return [each.value for each in app.main.markdown if "kettle" in each.value]

    app = open_page("saved", corpus="royals", show="findings")
    assert len(listed()) == 1 and "Matrix" in listed()[0]
    press(app, "Remove it")
    assert listed() == []
