"""Write Moodle XML: a category for each skill, inside one for each chapter."""

from base64 import b64encode
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, indent

from helpers.exercises.practice import Skill
from helpers.web.markup import paragraphs
from tools.quizzes.questions import Question, Range, add, decimal


def write(banks: dict[Skill, list[Question]], path: Path) -> None:
    """Write the banks to one file."""
    quiz = Element("quiz")
    for skill, questions in banks.items():
        category = f"$course$/top/Judging Classifiers/Chapter {skill.chapter:02}/{skill.title}"
        add(add(quiz, "question", type="category"), "category/text", category)
        for question in questions:
            _add_question(quiz, question)
    indent(quiz)
    ElementTree(quiz).write(path, encoding="utf-8", xml_declaration=True)


def _add_question(quiz: Element, question: Question) -> None:
    node = add(quiz, "question", type="multichoice" if question.choices else "numerical")
    add(node, "name/text", question.name)
    text = _add_html(node, "questiontext", question.html("@@PLUGINFILE@@"))
    if question.figure:
        picture = b64encode(question.figure.encode()).decode()
        add(text, "file", picture, name=question.picture, path="/", encoding="base64")
    _add_html(node, "generalfeedback", question.solution)
    add(node, "defaultgrade", "1")
    if question.choices:
        for name, value in {"single": "true", "shuffleanswers": "true"}.items():
            add(node, name, value)
        add(node, "answernumbering", "abc")
    for choice in question.choices:
        answer = _add_html(node, "answer", paragraphs(choice.text))
        answer.set("fraction", "100" if choice.right else "0")
        _add_html(answer, "feedback", paragraphs(choice.reply))
    # Moodle takes the first answer that matches.
    for accepted in question.accepted:
        _add_range(node, accepted, "100", "Right.")
    for around, _, why in question.mistakes:
        _add_range(node, around, "0", why)


def _add_range(node: Element, ends: Range, fraction: str, reply: str) -> None:
    low, high = ends
    answer = add(node, "answer", fraction=fraction)
    add(answer, "text", decimal((low + high) / 2))
    add(answer, "tolerance", decimal((high - low) / 2 + 1e-7 * (high > low)))
    _add_html(answer, "feedback", paragraphs(reply))


def _add_html(parent: Element, tag: str, html: str) -> Element:
    node = add(parent, tag, format="html")
    add(node, "text", html)
    return node
