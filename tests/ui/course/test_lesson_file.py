"""The lesson file, its marking, and answers taken from a view."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine.errors import InputError
from ui.course.exercises.marking import make_exercise
from ui.course.exercises.topics import TOPICS
from ui.course.lessons import lesson_markdown
from ui.course.lessons.editor.answer_picker import with_answer
from ui.course.lessons.editor.question_editor import with_options
from ui.course.lessons.lesson_file import Lesson, Question, Stop, built_in, mark, parse, to_toml

FILE = """
id = "ice"
[[stops]]
id = "one"
title = "Ratios"
page = "ratios"
params = { corpus = "ice-steam" }
control = { parameter = "a", values = ["ice", "snow"] }
[[stops.questions]]
id = "q"
kind = "number"
prompt = "How much?"
answer = 0
"""
quick = settings(max_examples=40, derandomize=True, deadline=None)


def test_the_built_in_lesson_and_an_answer_of_zero_survive_saving():
    assert parse(to_toml(built_in())) == built_in()
    assert mark(parse(to_toml(parse(FILE))).questions["q"], "0,0")


def test_the_manuals_example_is_a_lesson():
    manual = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text("utf-8")
    assert mark(parse(re.search(r"(?s)```toml\n(.*?)```", manual)[1]).questions["solid"], "8")


@quick
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r")))
def test_any_text_survives_saving(text):
    lesson = Lesson("a", text, "ar", (Stop("b", text, text, "map", {"corpus": "bank", "q": text}),))
    assert parse(to_toml(lesson)) == lesson


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('page = "ratios"', 'page = "../app"', "Stop 1 (“Ratios”), field “page”"),
        ("corpus =", "text =", "Stop 1 (“Ratios”), field “params”"),
        ('"ice", "snow"', "1,2,3,4,5,6,7,8,9", "(“Ratios”), control, field “values”"),
        ("answer = 0", 'answer = "8"', "(“Ratios”), question 1, field “answer”"),
        ("answer = 0", "answer = nan", "question 1, field “answer”"),
        ("answer = 0", "", "question 1, field “answer”: it has no answer"),
        ("answer = 0", "anwser = 0", "question 1, field “anwser”: there is no such field"),
        ('"number"', '"choice"\noptions = [1, 2]', "the answer must be among the options"),
        ('id = "one"', 'id = "<b>"', "Stop 1 (“Ratios”), field “id”"),
        ("answer = 0", 'answer = 0\n[[stops.questions]]\nid = "q"\nkind = "text"', "used twice"),
        ('id = "ice"', 'id = "ice"\nversion = 2', "field “version”"),
        ('"Ratios"', "Ratios", "line 5"),
    ],
)
def test_a_fault_names_the_stop_and_the_field(old, new, message):
    with pytest.raises(InputError) as error:
        parse(FILE.replace(old, new))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (Question("q", "number", answer=0.125, margin=0.01), "1/8", "0.14"),
        (Question("q", "word", answer=("Reina", "queen")), " REINA.", "rey"),
        (Question("q", "choice", answer=("a",), options=("a", "b")), "a", "b"),
        (Question("q", "choices", answer=("a", "b"), options=("a", "b", "c")), ["b", "a"], ["a"]),
    ],
)
def test_marking(question, right, wrong):
    assert [mark(question, given) for given in (right, wrong, "")] == [True, False, False]
    assert mark(Question("q", "text"), right) is None


@quick
@given(st.lists(st.sampled_from(["!", "[", "]", "\\", "a", "(//b/c.png)", "![a]", "`", "\n"])))
def test_no_markdown_makes_an_image(parts):
    text = "".join(parts) + "![x](//b/c.png) ![a]\n\n[a]: //b/c.png"
    assert "<img" not in MarkdownIt().render(lesson_markdown.safe(text))


def test_a_text_that_begins_with_a_latin_word_can_be_right_to_left():
    assert lesson_markdown.is_right_to_left("GloVe يحوّل الكلمات إلى متجهات")
    assert not lesson_markdown.is_right_to_left("The word שלום is Hebrew")


@pytest.mark.parametrize(
    ("cell", "right", "wrong"),
    [
        (0.96143, "0.96", "0.9"),
        (160.0, "160", "161"),
        ("97.5%", "97,5 %", "90%"),
        ("3,520", "3520", "3.52"),
        (3.1e-4, "0.0003", "0"),
    ],
)
def test_a_cell_is_right_as_the_page_rounds_it(cell, right, wrong):
    question = with_answer(Question("q", "number"), [cell], 0)
    assert mark(question, right) and not mark(question, wrong)


def test_a_choice_takes_its_options_from_the_column_and_can_be_reworded():
    question = with_answer(Question("q", "choice"), ["queen ●, girl ○", "old"], 0)
    assert (question.options, question.answer) == (("`old`", "`queen`"), ("`queen`",))
    assert with_options(question, ("`old`", "la reina")).answer == ("la reina",)
    assert with_options(question, ("`queen`", "`old`")).answer == ("`queen`",)


@pytest.mark.parametrize(
    "options", [("Pablo", "nela"), ("Pablo", "Nela"), ("Pablo", "`Nela`"), ("Nela", "nela")]
)
def test_an_answer_from_the_view_ticks_the_option_that_the_author_typed(options):
    question = with_answer(Question("q", "choice", options=options), ["nela ●"], 0)
    assert (question.options, question.answer) == (options, (options[1],))


def test_an_exercise_keeps_its_released_numbers_under_another_title():
    renamed = TOPICS["ratio"]._replace(title="Un cociente")
    assert make_exercise(renamed, "1").parts[0].answer == 13.75
    assert "|".join(topic.id for topic in TOPICS.values()) == (
        "A ratio|What is fitted|Weights|The loss|Gradients|A plural|Fixing bank|"
        "Counts|Probes|Neighbours|An analogy|A new word|Opposites"
    )
