"""The exports, read back by parsers that we did not write wherever one reads that part."""

import re
from base64 import b64decode
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from moodle_xml_parser.parser import parse_file
from pyslet.qtiv1.common import VarEqual, VarGTE, VarLTE
from pyslet.qtiv1.xml import QTIDocument

from helpers.exercises.practice import SKILLS, essence, pool
from tools.judge import judge
from tools.problems import fresh, is_numeric
from tools.quizzes import canvas, moodle
from tools.quizzes.__main__ import main
from tools.quizzes.questions import question


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """Each problem by its question's name, and the folder that they were exported to."""
    folder, rng = tmp_path_factory.mktemp("quizzes"), np.random.default_rng(5)
    problems, banks = {}, {}
    for skill in SKILLS.values():
        for n, problem in zip(range(4), fresh(skill, rng), strict=False):
            banks.setdefault(skill, []).append(question(problem, skill, n))
            problems[banks[skill][-1].name] = problem
    moodle.write(banks, folder / "moodle.xml")
    canvas.write(banks, folder / "canvas.zip")
    return problems, folder


def attempts(blank):
    """Numbers around the answer, with the digits asked for and with one fewer, and the mistakes."""
    scale, digits = {"share": (100, 1), "number": (1, 3), "count": (1, 0)}[blank.unit]
    for places in {digits, max(digits - 1, 0)}:
        for step in range(-8, 9):
            yield f"{scale * blank.answer + step / 10**places:.{places}f}"
    yield f"{blank.answer:.3f}"
    yield from (f"{scale * value:.{digits}f}" for value, _ in blank.mistakes)


def is_right(typed, blank):
    """An LMS compares values, so it cannot tell 84.0 from 84."""
    forms = [typed, typed.removesuffix("0")] if "." in typed else [typed]
    return any(judge(form, blank.key())[0] == "right" for form in forms)


def test_moodle_choices(export):
    problems, folder = export
    parsed = parse_file(folder / "moodle.xml")["multichoice"]
    assert len(parsed) == sum(bool(problem.choices) for problem in problems.values())
    for each in parsed:
        for option, choice in zip(each.options, problems[each.name].choices, strict=True):
            assert option.score_fraction == 100 * choice.right
            assert (option.answer, option.feedback) == (
                f"<p>{choice.text}</p>",
                f"<p>{choice.reply}</p>",
            )


def test_moodle_tolerances_agree_with_practice(export):
    problems, folder = export
    nodes = ElementTree.parse(folder / "moodle.xml").findall("question[@type='numerical']")
    assert len(nodes) == sum(bool(problem.blanks) for problem in problems.values())
    for node in nodes:
        (blank,) = problems[node.findtext("name/text")].blanks

        def first_match(typed, node=node):
            for answer in node.findall("answer"):
                if abs(typed - float(answer.findtext("text"))) <= float(
                    answer.findtext("tolerance")
                ):
                    return answer.get("fraction"), answer.findtext("feedback/text")
            return "0", ""

        for typed in attempts(blank):
            right = is_right(typed, blank)
            assert (first_match(float(typed))[0] == "100") == right, (blank, typed)
        for value, why in blank.mistakes:
            reply = first_match(round(value * (100 if blank.unit == "share" else 1), 3))[1]
            assert why.replace("'", "&#x27;") in reply


def canvas_score(item, response):
    """Follow a parsed item's rules, and return the score and the feedback that is shown."""
    holds = {
        VarEqual: lambda value: response == value,
        VarGTE: lambda value: float(response) >= float(value),
        VarLTE: lambda value: float(response) <= float(value),
    }
    score, shown = 0, []
    for rule in item.ResProcessing[0].ConditionMixin:
        tests = [x for x in rule.ConditionVar.ExtendableExpressionMixin if type(x) in holds]
        if all(holds[type(test)](test.get_value()) for test in tests):
            score += sum(int(setting.get_value()) for setting in rule.SetVar)
            shown += [feedback.linkRefID for feedback in rule.DisplayFeedback]
            if not rule.continueFlag:
                break
    assert set(shown) <= {feedback.ident for feedback in item.ItemFeedback}
    return score, shown


@pytest.mark.filterwarnings("ignore:pyslet:DeprecationWarning")
def test_canvas_marks_as_practice_does(export):
    problems, folder = export
    archive, groups = ZipFile(folder / "canvas.zip"), []
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    for resource in manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']"):
        document = QTIDocument()
        document.read(src=archive.read(resource.get("href")))
        groups += document.root.Assessment.SectionMixin[0].SectionItemMixin
    assert [group.title for group in groups] == [skill.title for skill in SKILLS.values()]
    for item in (item for group in groups for item in group.SectionItemMixin):
        problem = problems[item.title]
        for n, choice in enumerate(problem.choices):
            score, shown = canvas_score(item, f"{item.ident}_{n}")
            assert (score, shown) == (100 * choice.right, ["general_fb", f"{item.ident}_{n}_fb"])
        for blank in problem.blanks:
            for typed in attempts(blank):
                right = is_right(typed, blank)
                score, shown = canvas_score(item, typed)
                assert (score, "general_incorrect_fb" in shown) == (100 * right, not right)


def test_pictures_travel_with_their_questions(export):
    problems, folder = export
    figures = {problem.figure for problem in problems.values()} - {""}
    files = ElementTree.parse(folder / "moodle.xml").findall(".//file")
    assert {b64decode(file.text).decode() for file in files} == figures != set()
    archive = ZipFile(folder / "canvas.zip")
    text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert {archive.read(x).decode() for x in re.findall(r"%24/(images/.+?svg)", text)} == figures


def test_numeric_problems_are_not_in_the_pool_even_from_its_seed():
    for name, practice in pool().items():
        if is_numeric(SKILLS[name]):
            first = next(fresh(SKILLS[name], np.random.default_rng(list(name.encode()))))
            assert essence(first) not in set(map(essence, practice))


def test_the_command_overwrites_nothing(tmp_path, capsys):
    for _ in range(2):
        main(["--chapters", "10", "--variants", "8", "--folder", str(tmp_path)])
    assert "14 questions on 2 skills" in capsys.readouterr().out  # one skill has only six
    first, second = (path.read_bytes() for path in sorted(tmp_path.glob("*/moodle.xml")))
    assert first != second
