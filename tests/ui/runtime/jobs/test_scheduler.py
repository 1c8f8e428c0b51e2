"""Jobs here do one slice whenever the test says so, on a clock that the test moves."""

import queue
import threading
import time

import numpy as np
import pytest

import engine
from engine.samples import samples
from ui.runtime.cache.cache_keys import Key
from ui.runtime.jobs import scheduler
from ui.runtime.jobs.job_state import Job, Pace

HOUR = 3600


class World:
    def __init__(self):
        self.now, self.is_class = 1000.0, True
        self.jobs = scheduler.Scheduler(
            {"small": 1, "long": 1}, lambda: self.is_class, lambda: self.now
        )
        self.orders, self.answers = {}, {}

    def submit(self, name, owner="ann", lane="long", asked_for=False, **details):
        orders = self.orders.setdefault(name, queue.Queue())
        answers = self.answers.setdefault(name, queue.Queue())

        def work(progress):
            progress.preview("so far")
            answers.put("began")
            while (share := orders.get()) is not None:
                progress.step("Working", share)
                answers.put(share)
            return name

        return self.jobs.submit(Job(Key(name), name, work, lane, owner, **details), asked_for)

    def run(self, name, seconds, slices=4, **details):
        """A job that has run for some one-second slices, of `seconds` in all."""
        job = self.submit(name, **details)
        self.answers[name].get(timeout=30)
        for number in range(1, slices + 1):
            self.now += 1
            self.orders[name].put(number / seconds)
            self.answers[name].get(timeout=30)
        return job

    def estimate(self, job, seconds):
        """The fourth slice gives an estimate, after which the job may have to wait."""
        self.now += 1
        self.orders[job.title].put(4 / seconds)
        while job.pace.left is None:
            time.sleep(0.01)
        self.wait(1)

    def finish(self, job):
        self.orders[job.title].put(None)
        assert job.done.wait(30)

    def wait(self, seconds):
        self.now += seconds
        self.jobs.find(Key("any"))


@pytest.fixture
def world():
    world = World()
    yield world
    world.jobs.forget(lambda key: True)
    for orders in world.orders.values():
        orders.put(None)


def test_a_long_run_makes_way_for_a_short_one_and_then_goes_on(world):
    long = world.run("long", 30 * HOUR)
    short = world.submit("short", "bob")
    assert (short.running, long.running, world.jobs.place(long)) == (True, False, 1)
    world.orders["long"].put(0.5)
    world.wait(3)
    assert world.answers["long"].empty()
    world.finish(short)
    assert world.answers["long"].get(timeout=30) == 0.5
    assert long.pace.spent == 4  # the pause is not its time


def test_a_run_of_hours_also_makes_way_for_a_quick_job_in_another_lane(world):
    long = world.run("long", 30 * HOUR)
    assert world.submit("small", "bob", "small").running and not long.running


def test_a_toy_does_not_wait_behind_a_run(world):
    run = world.run("run", 20)
    assert world.submit("small", "bob", "small").running and run.running


def test_two_long_runs_take_turns(world):
    first, second = world.run("first", 30 * HOUR), world.run("second", 20 * HOUR, 3, owner="bob")
    world.estimate(second, 20 * HOUR)
    turns = []
    for _ in range(4):
        world.wait(31)
        assert first.running != second.running
        turns.append(first.running)
    assert turns in ([True, False, True, False], [False, True, False, True])


def test_visitors_take_turns_and_see_their_place(world):
    busy = world.submit("ann 0")
    queued = [world.submit(n, n[:-2]) for n in ("ann 1", "ann 2", "bob 1", "bob 2", "cy 1")]
    assert [world.jobs.place(job) for job in queued] == [3, 5, 1, 4, 2]
    world.finish(busy)
    assert [job.title for job in queued if job.running] == ["bob 1"]


def test_a_paused_run_keeps_its_bits(world):
    corpus, settings = samples()["bank"].corpus(), engine.GloVe(dim=4, epochs=20)
    pauses = []

    def interrupted(progress):
        def report(stage, share):
            if len(pauses) < 5 and stage.startswith("Epoch"):
                world.now += 100
                other = Job(Key("other", len(pauses)), "", lambda _: 1, "long", "bob")
                pauses.append(world.jobs.submit(other))
            progress.report(stage, share)

        return engine.train(corpus, settings, progress=type(progress)(report, progress.stop))

    world.is_class = False
    job = world.jobs.submit(Job(Key("run"), "Run", interrupted, "long", "ann"))
    assert job.done.wait(120) and [other.result for other in pauses] == [1] * 5
    assert np.array_equal(job.result.vectors.matrix, engine.train(corpus, settings).vectors.matrix)


def test_one_visitors_stop_does_not_end_a_run_that_another_watches(world):
    job = world.run("run", HOUR)
    assert world.submit("run", "bob") is job
    assert not world.jobs.leave(job, "ann")
    world.wait(2)
    world.jobs.see(job, "bob")
    world.wait(60)
    assert not job.stop.is_set()
    assert job.key in world.jobs.halted("ann") and job.key not in world.jobs.halted("bob")
    assert world.jobs.leave(job, "bob") and job.stop.is_set()


@pytest.mark.parametrize("gone_for", [0, 60])
def test_stop_ends_a_run_that_the_other_visitor_has_left(world, gone_for):
    job = world.run("run", HOUR)
    world.submit("run", "bob")
    world.wait(gone_for)
    assert world.jobs.leave(job, "ann") == bool(gone_for)
    world.wait(scheduler.DOUBT_SECONDS)
    assert job.stop.is_set()


@pytest.mark.parametrize("asked_for", [True, False])
def test_on_another_page_only_who_asked_for_a_run_outweighs_a_stop(world, asked_for):
    job = world.run("run", HOUR)
    world.submit("run", "bob", asked_for=asked_for)
    world.jobs.leave(job, "ann")
    for _ in range(5):
        world.wait(3)
        world.jobs.see(job, "bob", in_passing=True)
    assert job.stop.is_set() != asked_for


@pytest.mark.parametrize("is_class", [True, False])
def test_an_unwatched_run_ends_in_a_class_and_goes_on_alone(world, is_class):
    world.is_class = is_class
    job = world.run("run", HOUR, asked_for=True, remains=Key("kept"))
    world.wait(scheduler.UNWATCHED_SECONDS)
    assert job.stop.is_set() == is_class
    if is_class:
        assert world.jobs.halted("ann")[job.key].remains == Key("kept")
        assert world.jobs.find(Key("kept")) is job


def test_a_stopped_job_leaves_the_queue_without_running(world):
    world.submit("busy")
    queued = world.submit("next", "bob")
    world.jobs.leave(queued, "bob")
    assert queued.done.wait(30) and world.answers["next"].empty()


@pytest.mark.parametrize("seconds, asks", [(500, False), (700, True)])
def test_a_run_of_over_ten_minutes_waits_for_a_yes(world, seconds, asks):
    job = world.run("run", seconds, 3, may_ask=True)
    world.estimate(job, seconds)
    assert (job.asking, job.running) == (asks, not asks)
    world.jobs.confirm(job, "ann")
    assert world.answers["run"].get(timeout=30) == 4 / seconds


def test_the_estimate_is_not_misled_by_a_quick_set_up():
    pace = Pace()
    for second, share in [(0.1, 0), *((t, 0.05 + 0.95 * t / (30 * HOUR)) for t in range(1, 6))]:
        pace.spent = second
        pace.mark(share)
    assert pace.left == pytest.approx(30 * HOUR, rel=0.01)


def test_a_failure_is_kept_until_someone_asks_again(world):
    def fail(progress):
        raise engine.InputError("too small")

    failed = world.jobs.submit(Job(Key("bad"), "bad", fail, "small", "ann"))
    assert failed.done.wait(30) and str(failed.error) == "too small"
    assert world.submit("bad") is failed
    assert world.submit("bad", asked_for=True).running


def test_memory_is_counted_across_the_jobs_that_run_together(world, monkeypatch):
    monkeypatch.setattr(engine.limits, "free_memory", lambda: 10**10)
    promised, release = threading.Event(), threading.Event()

    def large(progress):
        engine.limits.require_memory(6e9, "Training", "Use less.")
        promised.set()
        release.wait(30)

    first = world.jobs.submit(Job(Key("first"), "First", large, "long", "ann"))
    assert promised.wait(30)
    second = world.jobs.submit(Job(Key("second"), "Second", large, "small", "bob"))
    assert second.done.wait(30) and "Other jobs hold memory" in str(second.error)
    release.set()
    assert first.done.wait(30)
    third = world.jobs.submit(Job(Key("third"), "Third", large, "small", "bob"))
    assert third.done.wait(30) and third.error is None
