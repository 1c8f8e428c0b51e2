"""Runs that are stopped, deleted, damaged or not saved. `held` keeps a run at a chosen epoch."""

import io
import json
import re
import threading
from base64 import b64decode
from dataclasses import replace

import pytest

from engine import InputError
from engine.progress import SILENT
from engine.storage.library_entries import run_key
from ui.runtime import import_jobs, server_state, streamlit_internals, tasks, training_jobs
from ui.runtime.server_state import CACHE, JOBS, LOCAL_VISITOR, library
from ui.runtime.startup import lifecycle

MODEL = "glove~dim-2~epochs-50"


@pytest.fixture
def corpus(upload):
    return upload("red fox runs far\nblue owl flies far\n" * 20)


@pytest.fixture
def trainings(monkeypatch):
    """Every run that was started."""
    started, train = [], training_jobs.train

    def counted(data, settings, progress):
        started.append(settings)
        return train(data, settings, progress=progress)

    monkeypatch.setattr(training_jobs, "train", counted)
    return started


@pytest.fixture
def hold(monkeypatch, corpus):
    """hold(3): runs wait after three epochs until they are stopped. Gives an event for that."""
    train = training_jobs.train

    def at(epochs):
        reached = threading.Event()

        def held(data, settings, progress):
            def report(stage, share):
                if stage.startswith(f"Epoch {epochs + 1} "):
                    reached.set()
                    progress.stop.wait(60)
                progress.report(stage, share)

            return train(data, settings, progress=replace(progress, report=report))

        monkeypatch.setattr(training_jobs, "train", held)
        return reached

    outcome = tasks.outcome

    def impatient(job):
        if job.remains and not job.stop.is_set():
            raise tasks.Waiting(job)
        return outcome(job)

    monkeypatch.setattr(tasks, "outcome", impatient)
    yield at
    training_jobs.forget(corpus, None)


def press(buttons, label):
    return next(button for button in buttons if button.label == label).click().run()


def points(app):
    return [len(line["y"]) for line in json.loads(app.get("plotly_chart")[0].spec)["data"]]


def stored(corpus):
    for job in JOBS.live():
        assert job.key.source != corpus or job.done.wait(60)
    return library().runs(LOCAL_VISITOR, corpus)


def test_a_corrected_run_leaves_the_first_listed_with_its_stop_on_every_page(
    open_page, corpus, hold
):
    reached = hold(3)
    open_page("train", corpus=corpus, model="glove~dim-2~epochs-3000")
    assert reached.wait(60)
    app = open_page("matrix", corpus="bank")
    assert any("3,000 epochs" in line.value.replace("\\", "") for line in app.sidebar.caption)
    press(app.sidebar.button, "Stop")
    assert [(run.stopped, len(run.losses)) for run in stored(corpus)] == [(True, 3)]
    assert "Stop" not in [button.label for button in app.run().sidebar.button]


def test_each_stop_shows_its_own_curve(open_page, corpus, hold):
    reached = hold(3)
    app = open_page("train", corpus=corpus, model=MODEL)
    assert reached.wait(60)
    assert points(press(app.main.button, "Stop")) == [3]
    stored(corpus)
    reached = hold(12)
    press(app.run().main.button, "Train")
    assert reached.wait(60)
    press(app.main.button, "Stop")
    stored(corpus)
    assert points(app.run()) == [12, 3]
    labels = app.sidebar.selectbox[1].options[:2]
    assert labels == ["GloVe, stopped at 12 +2", "GloVe, stopped at 3 +2"]


def test_a_stopped_run_stays_stopped_in_another_tab_until_it_is_asked_for(open_page, corpus, hold):
    reached = hold(3)
    app = open_page("train", corpus=corpus, model=MODEL)
    assert reached.wait(60)
    press(app.main.button, "Stop")
    stored(corpus)
    tab = open_page("map", corpus=corpus, model=MODEL)
    assert "was stopped" in tab.main.info[0].value and not JOBS.live()
    press(tab.main.button, "Show what it learnt")
    assert "~stopped-" in tab.query_params["model"] and tab.get("plotly_chart")
    press(open_page("map", corpus=corpus, model=MODEL).main.button, "Start again")
    assert len(JOBS.live()) == 1


def test_a_run_that_was_stopped_in_the_queue_stays_stopped(open_page, corpus, hold):
    hold(3)
    for seed in (1, 2, 3):
        app = open_page("train", corpus=corpus, model=f"{MODEL}~seed-{seed}")
    queued = JOBS.live()[-1]
    assert queued.turn_began is None
    press(app.main.button, "Stop")
    assert queued.done.wait(60)
    tab = open_page("train", corpus=corpus, model=f"{MODEL}~seed-3")
    assert "was stopped" in tab.main.info[0].value and len(JOBS.live()) == 2


def test_who_stops_a_shared_run_keeps_what_it_had_learnt(open_page, corpus, hold):
    reached = hold(3)
    app = open_page("train", corpus=corpus, model=MODEL)
    assert reached.wait(60)
    job = JOBS.live()[0]
    JOBS.submit(replace(job, owner="bob"))
    press(app.main.button, "Stop")
    assert "~stopped-" in app.query_params["model"] and not job.stop.is_set()
    JOBS.end(job, "was stopped by the host")
    assert job.done.wait(60)
    assert [len(run.losses) for run in library().runs("bob", corpus)] == [3]


def test_the_deleted_run_in_view_stays_deleted(open_page, corpus, trainings):
    open_page("train", corpus=corpus, model=MODEL)
    app = open_page("saved", corpus=corpus, model=MODEL, show="work")
    app.button(f"delete {run_key(corpus, stored(corpus)[0].name)}").click().run()
    tab = open_page("map", corpus=corpus, model=MODEL)
    assert "was deleted" in tab.main.info[0].value
    assert (len(trainings), stored(corpus)) == (1, [])
    press(tab.main.button, "Train it again")
    assert (len(trainings), len(stored(corpus))) == (2, 1)


def test_the_live_view_shows_the_curve_and_the_neighbours_so_far(open_page, corpus, hold):
    reached = hold(4)  # it waits before the fourth epoch's loss is in the preview
    app = open_page("train", corpus=corpus, model=MODEL, word="fox")
    assert reached.wait(60)
    shown = "".join(element.proto.body for element in app.run().main.get("html"))
    image = b64decode(re.search(r'base64,([^"]+)', shown)[1]).decode()
    points = [p.split(",") for p in re.search(r'points="([^"]+)', image)[1].split()]
    assert [float(x) for x, _ in points] == [1 / 50, 2 / 50, 3 / 50]
    assert (float(points[0][1]), float(points[-1][1])) == (0, 1)  # from the top to the bottom
    assert "in 3 epochs" in shown and "<td>owl</td>" in shown and "<td>fox</td>" not in shown


def test_a_slow_browsers_old_value_is_no_choice(open_page, monkeypatch):
    app = open_page("train", corpus="bank", word="loan")
    monkeypatch.setattr(streamlit_internals, "is_outside_rerun_fragment", lambda: True)
    app.text_input("url_word").set_value("river").run()
    assert app.query_params["word"] == app.text_input("url_word").value == "loan"


@pytest.mark.parametrize("button", ["Train", None])
def test_a_run_that_met_a_full_disk_says_so_at_once_and_is_saved_on_a_retry(
    open_page, corpus, trainings, monkeypatch, button
):
    def full(*_):
        raise InputError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(library(), "save_run", full)
        app = open_page("train", corpus=corpus, model=MODEL)
        assert "Not saved yet" in app.warning[0].value and "disk is full" in app.warning[0].value
    CACHE.forget(lambda key: key.maker == "run")
    if button:
        press(app.button, button)
    else:
        monkeypatch.setattr(training_jobs, "_RETRY_SECONDS", 0)
        lifecycle.save_unsaved()
    assert (len(stored(corpus)), len(trainings), len(app.run().warning)) == (1, 1, 0)


def test_a_damaged_run_is_trained_again(open_page, corpus, trainings):
    open_page("train", corpus=corpus, model=MODEL)
    name = stored(corpus)[0].name
    (library().store.folder(run_key(corpus, name)) / "item.zip").write_bytes(b"cut")
    training_jobs.forget(corpus, None)
    assert points(open_page("train", corpus=corpus, model=MODEL)) == [50]
    assert len(trainings) == 2 and len(library().load_run(corpus, name).losses) == 50


def test_the_sidebar_shows_the_users_name_for_a_run(open_page, corpus):
    open_page("train", corpus=corpus, model=MODEL)
    library().rename_run(corpus, stored(corpus)[0].name, "My best", LOCAL_VISITOR)
    assert open_page("start", corpus=corpus).sidebar.selectbox[1].options.count("My best") == 1


def test_a_stop_of_the_lesson_shows_no_curve_from_a_rehearsal(open_page, corpus):
    open_page("train", corpus=corpus, model="glove~dim-3~epochs-7")
    app = open_page("train", corpus=corpus, model=MODEL, lesson="training")
    assert points(app) == [50]
    next(box for box in app.number_input if box.label == "Epochs").set_value(20)
    assert points(press(app.main.button, "Train")) == [20, 50]


def test_a_reading_that_was_left_is_offered_and_not_opened(open_page, monkeypatch):
    files = [("tea.txt", io.BytesIO(b"hot tea, cold ice"))]
    first = import_jobs.import_uploads(files, "tea.txt", None, LOCAL_VISITOR, SILENT)
    app, go_on, start = (
        open_page("corpus", corpus=first, show="reading"),
        threading.Event(),
        tasks.start,
    )

    def held(title, task, *rest):
        return start(title, lambda progress: go_on.wait(60) and task(progress), *rest)

    monkeypatch.setattr(tasks, "start", held)
    monkeypatch.setitem(tasks.PATIENCE, "short", 0)
    next(box for box in app.text_input if box.label == "Leave out these words").set_value("hot")
    press(app.main.button, "Read again").sidebar.selectbox[0].set_value("bank").run()
    go_on.set()
    assert app.session_state.intake.job.done.wait(60)
    app.sidebar.selectbox[0].set_value(first).run()
    assert app.query_params["corpus"] == first and "has been read" in app.success[0].value
    second = press(app.main.button, "Open it").query_params["corpus"]
    assert "hot" in library().load(first).words and "hot" not in library().load(second).words


def test_the_host_page_lists_nothing_for_anyone_else(open_page, corpus, hold, monkeypatch):
    hold(3)
    open_page("train", corpus=corpus, model=MODEL)
    monkeypatch.setenv("GLOVELAB_CLASS", "1")
    app = open_page("host")
    assert not server_state.is_host() and not app.main.button
    assert "private link" in app.main.info[0].value
