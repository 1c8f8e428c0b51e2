import csv

from playwright.sync_api import expect

from benchmarks import driver
from benchmarks.driver import settle
from tests.browser.conftest import HOST_KEY
from ui.course.classroom.light_lesson import class_site
from ui.course.exercises.marking import make_exercise
from ui.course.exercises.topics import TOPICS
from ui.course.lessons.lesson_file import built_in
from ui.course.publishing import lesson_site
from ui.course.publishing.recording.recording_process import Recording


def test_the_teacher_sees_the_answers_and_invites_the_class(visit):
    teacher = visit(f"/host?key={HOST_KEY}")
    teacher.get_by_role("button", name="Start a new class").click()
    teacher.get_by_role("button", name="Empty the class").click()
    expect(teacher.get_by_text("0 joined")).to_be_visible()
    student = visit("/exercises?seed=1&exercise=ratio")
    expect(teacher.get_by_text("1 joined")).to_be_visible()
    expect(student.get_by_text("Your teacher can download")).to_be_visible()
    teacher.get_by_role("radio", name="Exercises").click()

    driver.type_into(student, "Your name, for the results", "=Zoë()")
    box = student.locator(".st-key-exercise input")
    for typed in (
        "1/4",
        f"{make_exercise(TOPICS['ratio'], '1').parts[0].answer:.2f}".replace(".", ","),
    ):
        box.fill(typed)
        box.press("Enter")
        settle(student)
    expect(teacher.locator("[role=gridcell]", has_text="1 × “0.25”")).to_be_attached()
    assert "Zoë" not in teacher.content()
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Everyone's results").click()
    first, *_ = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (first["name"], first["result"], first["attempts"]) == ("'=Zoë()", "right", "2")

    teacher.goto("/ratios?corpus=ice-steam&a=frost&b=mist")
    settle(teacher)
    teacher.get_by_role("button", name="Bring the class here").dblclick()
    join = student.get_by_role("link", name="Join the teacher: Ratios")
    expect(join).to_be_visible()
    assert "/exercises" in student.url
    assert student.get_by_role("button", name="Bring the class here").count() == 0
    join.click()
    student.wait_for_url("**/ratios?*a=frost*")
    expect(join).to_be_hidden()
    assert driver.errors(teacher) == driver.errors(student) == []


def test_a_phone_follows_the_teacher_and_its_offline_answer_reaches_the_board(
    visit, class_home, monkeypatch
):
    # The real site, but with empty views, since recording them takes a minute.
    views = {stop.id: [{"view": "empty", "opens": True}] for stop in built_in().stops}
    recording = Recording(views, {"empty": {"blocks": []}}, [], [])
    monkeypatch.setattr(lesson_site, "record", lambda *_: recording)
    monkeypatch.setenv("GLOVELAB_HOME", str(class_home))
    class_site.store(built_in(), lesson_site.build_site(built_in()).files)

    teacher, phone = visit(f"/host?key={HOST_KEY}"), visit("/lesson/")
    teacher.goto("/?lesson=ratios")
    teacher.get_by_role("button", name="Bring the class here").click()
    join = phone.get_by_role("link", name="Join the teacher: stop 3, Ratios")
    join.click()
    full_view = phone.get_by_role("link", name="Open this view in the full app")
    assert full_view.get_attribute("href").endswith("lesson=ratios")

    phone.context.set_offline(True)
    phone.get_by_label("Your number").fill("1/4")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("will be sent later")).to_be_visible()
    phone.get_by_role("button", name="Next").click()
    phone.context.set_offline(False)
    expect(phone.get_by_text("Sent to your teacher")).to_be_visible()
    assert join.count() == 0
    teacher.goto("/host?show=lesson")
    expect(teacher.get_by_text("1 × 0.25")).to_be_visible()
    teacher.get_by_role("button", name="Take the link back").click()
    expect(teacher.get_by_text("leads to")).to_be_hidden()


def test_a_student_gives_the_join_code_once_and_lands_on_the_linked_view(browser, tmp_path):
    with (
        driver.serving(tmp_path, "--class", GLOVELAB_HOST_KEY=HOST_KEY) as server,
        browser.new_page(base_url=server.address) as teacher,
        browser.new_page(base_url=server.address) as student,
    ):
        teacher.goto(f"/host?key={HOST_KEY}")
        code = teacher.get_by_role("heading", name="Join code").locator("code")
        typed = code.inner_text(timeout=120_000).lower()
        student.goto("/ratios?corpus=ice-steam&a=frost")
        for attempt in ("wrong", typed):
            expect(student.get_by_role("heading", name="Join the class")).to_be_visible()
            student.get_by_label("Join code").fill(attempt)
            with student.expect_navigation():
                student.keyboard.press("Enter")
        expect(teacher.get_by_text("1 joined")).to_be_visible()
        assert "/ratios?corpus=ice-steam&a=frost" in student.url and "join" not in student.url
        assert student.request.get("/").ok

        teacher.get_by_role("button", name="Change the join code").click()
        teacher.get_by_role("button", name="Change it").click()
        expect(code).not_to_have_text(typed.upper())
        assert student.request.get("/").status == 403 and teacher.request.get("/").ok
