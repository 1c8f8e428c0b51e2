import errno
import os
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.testclient import TestClient

from engine.errors import InputError
from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.course.classroom import answer_tally
from ui.course.classroom.light_lesson import answer_route, class_site, site_routes
from ui.course.exercises import roster
from ui.course.lessons import course_shelf, lesson_results
from ui.course.lessons.lesson_file import built_in
from ui.course.publishing import lesson_site
from ui.runtime import access_control, server_state

ROUTES = [answer_route.ROUTE, *site_routes.ROUTES]
APP = Starlette(routes=ROUTES, middleware=[Middleware(access_control.AccessControl)])
DATA = "data/0123456789ab.js"


@pytest.fixture(autouse=True)
def exporter(monkeypatch, tmp_path):
    """Stands in for the slow export, and waits for `may_end`."""
    state = SimpleNamespace(titles=[], may_end=threading.Event())

    def build(lesson, _owner, progress):
        state.titles.append(lesson.title)
        progress.step("Recording", 0.5)
        state.may_end.wait(60)
        if lesson.title == "bad":
            raise InputError("secret.txt is gone.")
        return SimpleNamespace(files={"index.html": lesson.title.encode(), DATA: b"1" * 9000})

    monkeypatch.setenv("GLOVELAB_HOME", str(tmp_path))
    monkeypatch.setattr(lesson_site, "build_site", build)
    monkeypatch.setattr(access_control, "listens_on_network", lambda: True)
    monkeypatch.setattr(answer_route, "_rate_limit", answer_route.RateLimit())
    server_state.library.cache_clear()
    yield state
    state.may_end.set()
    class_site.close()
    server_state.library.cache_clear()


def phone(number=1):
    cookies = {"glovelab_join": access_control.join_code(), "glovelab_visitor": f"{number:032x}"}
    return TestClient(APP, cookies=cookies)


def post(client, *answers, name="", age=0, **changes):
    attempts = [{"question": "solid-ratio", "id": a, "answer": a, "age": age} for a in answers]
    sent = {"lesson": "glove", "name": name, "attempts": attempts}
    return client.post("/class-answers", json=sent | changes)


def results():
    table = answer_tally.results(roster.students(), {"glove": built_in()})
    rows = table[table.exercise.str.contains("`solid` near")]
    return rows[["name", "result", "attempts", "answers"]].values.tolist()


def finish(exporter):
    exporter.may_end.set()
    class_site.prepare().thread.join()


def test_the_site_is_exported_once_when_asked_for_and_served_compressed(exporter):
    assert class_site.current() is None and post(phone()).is_success and not exporter.titles
    waiting = phone().get("/lesson")
    assert waiting.status_code == 503 and "not ready yet" in waiting.text
    finish(exporter)
    class_site.close()  # a restart
    page, data = phone().get("/lesson/"), phone().get(f"/lesson/{DATA}")
    assert exporter.titles == [page.text] == [built_in().title]
    assert int(data.headers["content-length"]) < 100 and data.content == b"1" * 9000
    assert "immutable" in data.headers["cache-control"]
    assert (
        phone().get("/lesson/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    )
    assert "./ratios?" in phone().get("/lesson/results.js").text
    assert phone().get("/lesson/missing.js").status_code == 404
    assert TestClient(APP).get("/lesson/").status_code == 403


def test_an_edited_lesson_is_served_until_its_export_ends_but_another_is_not(exporter, monkeypatch):
    def choose(**changes):
        exporter.may_end.clear()
        monkeypatch.setattr(course_shelf, "class_lesson", lambda: replace(built_in(), **changes))

    finish(exporter)
    choose(title="edited")
    assert phone().get("/lesson/").text == built_in().title
    finish(exporter)
    assert phone().get("/lesson/").text == "edited"
    choose(id="other", title="bad")
    assert phone().get("/lesson/").status_code == 503
    finish(exporter)
    page = phone().get("/lesson/").text
    assert "could not be prepared" in page and "secret" not in page
    assert class_site.current().error == "secret.txt is gone."


def test_deleting_a_corpus_takes_its_site_off_the_server_and_the_disk(
    exporter, monkeypatch, tmp_path
):
    library = server_state.library()
    source = library.add(build_corpus([Document("a", "one two")]), "a", "local").id
    stop = replace(built_in().stops[0], params={"corpus": source})
    monkeypatch.setattr(course_shelf, "class_lesson", lambda: replace(built_in(), stops=(stop,)))
    finish(exporter)
    assert (
        phone().get(f"/lesson/{DATA}").is_success and (tmp_path / class_site.CLASS_LESSON).exists()
    )
    library.delete_source(source, "local")
    assert phone().get(f"/lesson/{DATA}").status_code == 404
    assert not (tmp_path / class_site.CLASS_LESSON).exists()


def test_answers_are_marked_by_the_server_and_count_once():
    assert post(phone(), "7", name=" Ann ").json() == {"name": "Ann"}
    assert post(phone(), "7", "8,0", "9").json() == {"name": "Ann"}
    post(phone(), "7", "8,0")  # its reply was lost, so it comes again
    post(phone(2), "1/2")
    server_state.library.cache_clear()
    assert results() == [["Ann", "right", 2, "8,0"], ["", "not yet right", 1, "1/2"]]


def test_answers_from_before_a_new_class_are_dropped_and_later_ones_count():
    post(phone(), "late", age=600)
    assert results() == [["", "not yet right", 1, "late"]]
    roster.reset()
    assert post(phone(), "8", age=600).is_success
    post(phone(), "3")
    assert results() == [["", "not yet right", 1, "3"]]


def test_the_right_answer_survives_the_limit_on_attempts():
    post(phone(), *map(str, range(100, 140)), "8", "9")
    assert results() == [["", "right", lesson_results.MAX_ATTEMPTS, "8"]]


def test_an_answer_is_not_acknowledged_until_it_is_on_the_disk(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    client = phone()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert [post(client, "8").status_code for _ in range(2)] == [507, 507]
    server_state.library().class_results.retry()
    assert post(client, "8").is_success
    server_state.library.cache_clear()
    assert results() == [["", "right", 1, "8"]]


def test_bad_requests_are_refused_and_change_nothing(monkeypatch):
    assert post(TestClient(APP), "8").status_code == 403
    assert post(phone(), "8" * 60_000).status_code == 413
    assert post(phone(), "8", lesson="gone").status_code == 409
    for changes in ({"attempts": 3}, {"attempts": [{}]}, {"name": 3}, {"age": "old"}):
        assert post(phone(), "8", **changes).status_code == 400
    for body in (b"", b"\xff", b"[]", b"[" * 50_000):
        assert phone().post("/class-answers", content=body).status_code == 400
    host = phone()
    host.cookies["glovelab_host"] = access_control.host_key()
    assert post(host, "8").json()["host"]
    assert roster.students() == []
    monkeypatch.setattr(lesson_results, "MAX_STUDENTS", 1)
    assert post(phone(1)).is_success and "full" in post(phone(2)).json()["error"]
    monkeypatch.setattr(answer_route, "MAX_FROM_ONE", 0)
    assert post(phone(1), "8").status_code == 429


def test_one_student_cannot_use_up_the_rate_of_the_others():
    limit = answer_route.RateLimit()
    assert sum(limit.allows("ann", 0) for _ in range(6_000)) == 30
    assert sum(limit.allows(str(n), 9) for n in range(6_000)) == 5_000 - 30
    assert limit.allows("ann", 10)
