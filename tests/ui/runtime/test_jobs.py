import threading

import pytest

from engine import InputError
from ui.runtime.jobs import Job, Jobs


@pytest.fixture
def jobs():
    return Jobs({"toy": 1, "long": 1})


@pytest.fixture
def busy(jobs):
    """A long job of Ann's that runs until it is stopped."""
    started = threading.Event()

    def work(progress):
        started.set()
        progress.stop.wait(30)
        return "so far"

    job = jobs.submit(Job("busy", "Busy", work, "long", "ann"))
    assert started.wait(30)
    yield job
    job.stop.set()


def test_a_toy_does_not_wait_behind_a_long_run(jobs, busy):
    toy = jobs.submit(Job("toy", "Toy", lambda progress: 42, "toy", "bob"))
    assert toy.done.wait(30) and toy.result == 42
    assert not busy.done.is_set()


def test_visitors_take_turns_and_see_their_place(jobs, busy):
    order = []
    names = ["ann 1", "ann 2", "bob 1", "bob 2", "cy 1"]
    queued = [
        jobs.submit(Job(name, name, lambda _, name=name: order.append(name), "long", name[:-2]))
        for name in names
    ]
    assert [jobs.place(job) for job in queued] == [3, 5, 1, 4, 2]
    busy.stop.set()
    assert all(job.done.wait(30) for job in queued)
    assert order == ["bob 1", "cy 1", "ann 1", "bob 2", "ann 2"]


def test_one_visitors_stop_does_not_cancel_anothers_run(jobs, busy):
    assert jobs.submit(Job("busy", "Busy", lambda _: "second copy", "long", "bob")) is busy
    assert not jobs.leave(busy, "ann") and not busy.stop.is_set()
    assert jobs.leave(busy, "bob")
    assert busy.done.wait(30) and busy.result == "so far"
    assert jobs.find("busy") is None


def test_a_stopped_job_leaves_the_queue_without_running(jobs, busy):
    queued = jobs.submit(Job("next", "Next", lambda _: "ran", "long", "bob"))
    jobs.leave(queued, "bob")
    assert queued.done.is_set() and queued.result is None


def test_only_what_was_asked_for_runs_unwatched(jobs, busy):
    idle = jobs.submit(Job("idle", "Idle", lambda _: "ran", "long", "bob"))
    asked = jobs.submit(Job("asked", "Asked", lambda _: "ran", "long", "bob", asked_for=True))
    idle.seen = asked.seen = idle.seen - 1000
    busy.stop.set()
    assert asked.done.wait(30) and idle.done.wait(30)
    assert (idle.result, asked.result) == (None, "ran")


def test_a_failure_is_kept_and_the_lane_goes_on(jobs):
    def fail(progress):
        raise InputError("too small")

    failed = jobs.submit(Job("bad", "Bad", fail, "toy", "ann"))
    good = jobs.submit(Job("good", "Good", lambda _: 1, "toy", "ann"))
    assert good.done.wait(30) and str(failed.error) == "too small"
