"""One small lesson, exported once by the command line, as a student meets it."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import plotly.graph_objects as go
import pytest
from playwright.sync_api import expect

import engine
from benchmarks import driver, static_site
from benchmarks.static_site import DRAWN, PHONE, open_stop
from engine import measures
from engine.storage.library import Library
from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.course.lessons.lesson_file import Question, mark, parse
from ui.course.publishing.lesson_site import Site, question_json
from ui.course.publishing.recording import word_data
from ui.course.publishing.scorm_package import scorm_files
from ui.course.publishing.single_view import view_html
from ui.frame import escaping
from ui.frame.findings import Chart, PageRecord

OWNER = "local"
QUOTED = "el gato negro duerme junto a la ventana abierta"
UNQUOTED = "nadie debe leer esta confesión escrita anoche"
LESSON = """
id = "gatos"
title = "Gatos </title><b>y</b> perros"
language = "es"

[[stops]]
id = "buscar"
title = "Buscar"
text = "<img src=x> Si $a < b$, mira [aquí](http://localhost/search?corpus=UPLOAD)."
page = "search"
params = { corpus = "UPLOAD", q = "gato" }
questions = [
  { id = "n", kind = "number", prompt = "¿Cuánto?", hint = "La mitad.", answer = 0.5 },
  { id = "w", kind = "word", prompt = "¿Quién?", explanation = "Porque sí.", answer = "Ñu" },
  { id = "c", kind = "choices", prompt = "¿Cuáles?", options = ["x", "y"], answer = ["x", "y"] },
  { id = "t", kind = "text", prompt = "¿Por qué?" },
]

[[stops]]
id = "walk"
page = "matrix"
params = { corpus = "four-sentences", show = "window", reach = 2 }
control = { parameter = "reach", label = "Ventana", values = [1, 2] }

[[stops]]
id = "loss"
page = "train"
params = { corpus = "royals" }

[[stops]]
id = "replay"
page = "map"
params = { corpus = "royals", show = "replay" }

[[stops]]
id = "words"
page = "ratios"
params = { corpus = "wikipedia" }

[[stops]]
id = "solid"
page = "map"
params = { corpus = "royals", layout = "3d" }
"""


def npm_script(name):
    if not (script := static_site.npm_script(name)):
        reason = f"{name} is not installed: see CONTRIBUTING.md."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return script


@pytest.fixture(scope="module")
def exported(tmp_path_factory, browser):
    root = tmp_path_factory.mktemp("published")
    (root / "files").mkdir()
    (root / "files" / "0").write_text("ORIGINAL FILE")
    documents = [Document("diario.txt", f"{QUOTED}\n" * 3), Document("secreto.txt", UNQUOTED)]
    library = Library(root / "home", 10**9)
    upload = library.add(build_corpus(documents), "Cuentos", OWNER, files=root / "files").id
    (root / "lesson.toml").write_text(LESSON.replace("UPLOAD", upload), "utf-8")
    site = root / "any path" / "site"
    launch = [sys.executable, "-c", "from ui.runtime.launch import main; main()"]
    printed = subprocess.check_output(
        [*launch, "--export-lesson", site, "--lesson", root / "lesson.toml"],
        cwd=driver.ROOT,
        env=os.environ | {"GLOVELAB_HOME": str(root / "home"), "PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    return site, upload, printed


@pytest.fixture(scope="module")
def phone(browser):
    with browser.new_context(viewport=PHONE, offline=True) as context:
        yield context.new_page()


@pytest.fixture
def student(phone, exported):
    """The site as a file, offline. No script may fail, and nothing outside it may be asked for."""
    site, faults = exported[0], []
    own = site.as_uri(), "blob:", "data:"
    watchers = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda line: line.type == "error" and faults.append(line.text),
        "request": lambda it: it.url.startswith(own) or faults.append(it.url),
    }
    for event, watcher in watchers.items():
        phone.on(event, watcher)
    phone.goto((site / "index.html").as_uri())
    phone.wait_for_selector(DRAWN)
    yield phone
    phone.evaluate("localStorage.clear()")
    for event, watcher in watchers.items():
        phone.remove_listener(event, watcher)
    assert faults == []


def answer(page, prompt, typed):
    question = page.get_by_role("group", name=prompt)
    question.get_by_role("textbox").fill(typed)
    question.get_by_role("button").press("Enter")
    return question.get_by_role("status")


def look_up(page, tool, *words):
    fold = page.locator(".tool", has=page.get_by_text(tool, exact=True))
    fold.evaluate("fold => fold.open = true")
    for field, word in zip(fold.get_by_role("textbox").all(), words, strict=True):
        field.fill(word)
    page.keyboard.press("Enter")
    expect(fold.locator("> div")).to_have_attribute("aria-busy", "false")
    rows = fold.locator(".table:first-child tbody tr").all_inner_texts()
    return [row.split("\t") for row in rows] or fold.get_by_role("status").inner_text()


def test_the_site_holds_only_what_it_disclosed(exported):
    site, upload, printed = exported
    everything = "".join(path.read_text("utf-8") for path in site.rglob("*") if path.is_file())
    assert "junto a la ventana abierta" in everything and QUOTED in printed
    for name in ("diario.txt", "secreto.txt"):  # the chart of hits names every document
        assert name in everything and f"  {name}" in printed
    assert "2 document names, 16 words" in printed
    for private in (
        upload,
        "ORIGINAL FILE",
        "leer esta confesión",
        str(site.parent),
    ):
        assert private not in everything


def test_a_student_answers_reloads_and_hands_in(student):
    assert student.title() == "Buscar · Gatos </title><b>y</b> perros"
    introduction = student.locator(".introduction")
    expect(introduction).to_contain_text("<img src=x>")
    assert introduction.locator("math").text_content() == "a<b"
    expect(student.get_by_text("for practice")).to_be_visible()
    expect(answer(student, "¿Cuánto?", "2")).to_contain_text("La mitad.")
    expect(answer(student, "¿Cuánto?", "0,5")).to_contain_text("Right")
    expect(answer(student, "¿Quién?", "ñu.")).to_contain_text("Porque sí.")
    student.get_by_label("Your answer").fill("Sin terminar")
    student.get_by_label("Your name").fill("Íñigo")
    student.reload()
    expect(student.get_by_label("Your number")).to_have_value("0,5")
    expect(student.get_by_label("Your answer")).to_have_value("Sin terminar")
    with student.expect_download() as download:
        student.get_by_role("button", name="Download my results").press("Enter")
    record = json.loads(download.value.path().read_bytes())
    assert (record["lesson"], record["name"]) == ("gatos", "Íñigo")
    assert record["answers"] == {"n": ["2", "0,5"], "w": ["ñu."]}


def test_the_page_marks_as_python_does(student):
    numbers = [
        "1.75",
        "1,75",
        "7/4",
        "1 3/4",
        "1¾",
        "175%",
        "١٫٧٥",
        "１.７５",
        "= 1.76",
        "7:4",
        "7÷4",
    ]
    numbers += ["1,375", "1.375", "1 375", "1'375", "−0.5", "- .5", "-1/2", "-5e-1", "-0 1/2", "+0"]
    numbers += ["", ".", "1/0", "0/0", "1/2/3", "1e999", "abc", "1.7.5", "0x0", "1,375.0", "1 0/0"]
    words = ["ñu", "ÑU", "n\u0303u", "“ñu”.", "nu", "l’eau", "ﬁn", "f\u00adin", "", "ñu ñu", "ΟΔΟΣ"]
    picks = ["x", "y", "", ["x"], ["y", "x"], ["x", "y", "z"], []]
    cases = [
        *(
            (Question("q", "number", answer=right, margin=margin), typed)
            for right, margin in ((1.75, 0.01), (1375, 0), (-0.5, 0), (0, 0))
            for typed in numbers
        ),
        *((Question("q", "word", answer=("Ñu", "l'eau", "fin", "οδος")), word) for word in words),
        *((Question("q", "choice", answer=("x",)), pick) for pick in picks),
        *((Question("q", "choices", answer=("x", "y")), pick) for pick in picks),
        (Question("q", "text"), "anything"),
    ]
    given = json.dumps([[question_json(question), typed] for question, typed in cases])
    marks = student.evaluate("all => JSON.parse(all).map(it => gloveLab.isRight(...it))", given)
    assert [case for case, found in zip(cases, marks, strict=True) if found != mark(*case)] == []
    assert marks.count(True) > 25


def test_look_ups_equal_the_engines(student):
    sample = engine.sample("wikipedia")
    vectors, counts = sample.vectors(), sample.counts()
    held = word_data.MOST_COORDINATES // vectors.dim
    open_stop(student, "words")
    for word in ("north", "Music", "river"):
        shown = look_up(student, "Nearest words", word)
        assert len(shown) == 10
        for other, cosine in shown:
            assert float(cosine) == pytest.approx(vectors.similarity(word, other), abs=0.01)
        exported = [
            pair for pair in vectors.nearest(word, 500) if vectors.words.row(pair[0]) < held
        ]
        assert [float(c) for _, c in shown] == pytest.approx(
            [c for _, c in exported[:10]], abs=0.01
        )
    best, cosine = look_up(student, "Analogy", "man", "king", "woman")[0]
    expected = measures.analogy(vectors, "man", "king", "woman").answers[0]
    assert (best, float(cosine)) == (expected[0], pytest.approx(expected[1], abs=0.01))
    for pair, probes in ((("ice", "steam"), "solid, gas water"), (("war", "music"), "")):
        rows = look_up(student, "Ratio table", *pair, probes)
        table = engine.ratios(counts, *pair, [row[0] for row in rows])
        numbers = [float(cell.replace("∞", "inf")) for row in rows for cell in row[1:]]
        wanted = table[["count_a", "count_b", "ratio"]].to_numpy().ravel().tolist()
        assert len(rows) == (3 if probes else 10) and numbers == pytest.approx(wanted, rel=0.006)
    assert "“<b>” is not among the" in look_up(student, "Nearest words", "<b>")


def test_controls_and_animations_work_by_keyboard(student):
    student.get_by_role("button", name="Next").press("Enter")
    student.get_by_role("button", name="To the end").press("Enter")
    expect(student.get_by_text("56 pairs")).to_be_visible()  # four lines of five words: 4 × 14
    student.get_by_role("radio", name="2").press("ArrowUp")
    expect(student.get_by_text("Step 1 of 20")).to_be_visible()
    student.get_by_role("button", name="To the end").press("Enter")
    expect(student.get_by_text("32 pairs")).to_be_visible()  # 4 × 8
    for stop in ("loss", "replay"):
        open_stop(student, stop)
        chart, slider = student.locator(".chart"), student.get_by_label("Frame")
        assert (slider.input_value() == "0") == (stop == "replay")
        slider.press("End")
        finished = chart.inner_html()
        student.get_by_role("button", name="Play").press("Enter")
        student.wait_for_function("() => document.querySelector('.player input').value > 1")
        assert chart.inner_html() != finished
        slider.press("End")
        assert chart.inner_html() == finished
    student.go_back()
    expect(student.get_by_role("img", name="the loss fell")).to_be_visible()


def test_every_stop_is_accessible(student):
    axe = npm_script("axe-core/axe.min.js")
    for stop, figure in (("buscar", ".question"), ("walk", ".walk"), ("solid", ".main-svg")):
        open_stop(student, stop)
        student.wait_for_selector(figure)
        assert static_site.violations(student, axe) == []
    student.emulate_media(color_scheme="dark")
    open_stop(student, "replay")
    look_up(student, "Nearest words", "king")
    student.get_by_text("This figure in words").press("Enter")
    expect(student.locator("figure li", has_text="queen")).to_be_visible()
    assert static_site.violations(student, axe) == []
    assert student.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_lms_gets_the_score_and_gives_the_answers_back(browser, exported, tmp_path):
    runtime, site = npm_script("scorm-again/dist/scorm12.min.js"), exported[0]
    files = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*.*")}
    package = scorm_files(parse(LESSON), Site(files, [], []))
    resource = ElementTree.fromstring(package["imsmanifest.xml"]).find(".//{*}resource")
    assert {file.get("href") for file in resource} == package.keys() - {"imsmanifest.xml"}
    (tmp_path / "course" / "data").mkdir(parents=True)
    for name, content in package.items():
        (tmp_path / "course" / name).write_bytes(content)
    (tmp_path / "index.html").write_text("<iframe width=390 height=700></iframe>")
    launch = """([cmi, address]) => {
        window.API = new Scorm12API({ logLevel: 5 });
        API.loadFromJSON({ cmi });
        window.errors = [];
        const set = API.LMSSetValue.bind(API);
        API.LMSSetValue = (...given) => set(...given) === "true" || errors.push(given);
        document.querySelector("iframe").src = address;
    }"""

    with static_site.file_server(tmp_path) as address, browser.new_context() as context:
        page = context.new_page()

        def attend(cmi):
            page.goto(address)
            page.add_script_tag(content=runtime)
            page.evaluate(launch, [cmi, f"course/{resource.get('href')}"])
            return page.frame_locator("iframe")

        lesson = attend({"core": {"student_id": "ana"}})
        answer(lesson, "¿Cuánto?", "1/2")
        assert page.evaluate("[API.cmi.core.score.raw, API.cmi.core.lesson_status]") == [
            "33",
            "incomplete",
        ]
        answer(lesson, "¿Quién?", "ñu")
        answer(lesson, "¿Por qué?", "porque")
        lesson.get_by_label("x", exact=True).press("Space")
        lesson.get_by_label("x", exact=True).press("Enter")
        page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        page.wait_for_function("API.isTerminated()")
        cmi = page.evaluate("API.renderCMIToJSONObject().cmi")
        assert page.evaluate("errors") == []
        assert (cmi["core"]["score"]["raw"], cmi["core"]["lesson_status"]) == ("67", "completed")

        expect(attend({"core": {"student_id": "bo"}}).get_by_label("Your word")).to_be_empty()
        page.evaluate("localStorage.clear()")  # as on another device
        lesson = attend({"core": {"student_id": "ana"}, "suspend_data": cmi["suspend_data"]})
        expect(lesson.get_by_label("Your word")).to_have_value("ñu")


def test_a_single_view_is_one_small_file_that_answers_the_pointer(student, exported):
    word = "</script><b>"
    bars = go.Figure(go.Bar(x=[escaping.plot(word)], y=[3]), {"height": 300})
    file = exported[0] / "view.html"
    file.write_text(view_html(PageRecord("Notes", shown={"bars": Chart(word, bars)})), "utf-8")
    student.goto(file.as_uri())
    student.get_by_role("img", name=word).click()
    expect(student.locator(".tip")).to_have_text(f"{word} · 3")
    assert file.stat().st_size < 50_000
