"""Write QTI 1.2 as Canvas exports it: a quiz for each chapter, with a group for each skill."""

import secrets
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from helpers.exercises.practice import Skill
from helpers.web.markup import paragraphs
from tools.quizzes.questions import Question, add, decimal

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write(banks: dict[Skill, list[Question]], path: Path) -> None:
    """Write the banks to one zip."""
    export = secrets.token_hex(8)
    manifest = Element("manifest", identifier=f"m{export}", xmlns=_PACKAGE)
    about = add(manifest, "metadata")
    add(about, "schema", "IMS Content")
    add(about, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:

        def pack(name: str, content: bytes | str, ident: str, kind: str) -> Element:
            archive.writestr(name, content)
            resource = add(resources, "resource", identifier=ident, type=kind, href=name)
            add(resource, "file", href=name)
            return resource

        for chapter in sorted({skill.chapter for skill in banks}):
            ident, title = f"c{chapter}_{export}", f"Judging Classifiers, chapter {chapter}"
            groups = {skill: bank for skill, bank in banks.items() if skill.chapter == chapter}
            quiz = pack(
                f"{ident}/{ident}.xml", _quiz(ident, title, groups), ident, "imsqti_xmlv1p2"
            )
            add(quiz, "dependency", identifierref=f"{ident}_meta")
            settings = _settings(ident, title, len(groups))
            pack(f"{ident}/assessment_meta.xml", settings, f"{ident}_meta", _SETTINGS)
        for each in (each for bank in banks.values() for each in bank if each.figure):
            pack(f"images/{each.picture}", each.figure, f"{each.ident}_image", "webcontent")
        archive.writestr("imsmanifest.xml", _bytes(manifest))


def _settings(ident: str, title: str, points: int) -> bytes:
    quiz = Element("quiz", identifier=ident, xmlns=_CANVAS)
    add(quiz, "title", title)
    add(quiz, "description", "<p>All the data in this quiz is hypothetical.</p>")
    add(quiz, "quiz_type", "assignment")
    add(quiz, "points_possible", str(points))
    add(quiz, "shuffle_answers", "true")
    add(quiz, "available", "false")
    return _bytes(quiz)


def _quiz(ident: str, title: str, groups: dict[Skill, list[Question]]) -> bytes:
    root = Element("questestinterop", xmlns=_QTI)
    top = add(add(root, "assessment", ident=ident, title=title), "section", ident="root_section")
    for skill, questions in groups.items():
        group = add(top, "section", ident=f"{ident}_{skill.name}", title=skill.title)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", "1")
        add(selection, "selection_extension/points_per_item", "1")
        for question in questions:
            _add_item(group, question)
    return _bytes(root)


def _add_item(group: Element, question: Question) -> None:
    item = add(group, "item", ident=question.ident, title=question.name)
    kind = "multiple_choice_question" if question.choices else "numerical_question"
    about = add(item, "itemmetadata/qtimetadata")
    for label, entry in {"question_type": kind, "points_possible": "1"}.items():
        field = add(about, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    shown, rules = add(item, "presentation"), add(item, "resprocessing")
    _add_html(shown, question.html("%24IMS-CC-FILEBASE%24/images"))
    add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")

    def reply(ident: str, html: str) -> Element:
        """Add some feedback, and return the condition on which it is shown."""
        _add_html(add(add(item, "itemfeedback", ident=ident), "flow_mat"), html)
        rule = add(rules, "respcondition", **{"continue": "Yes"})
        condition = add(rule, "conditionvar")
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        return condition

    def reward(**tests: str) -> None:
        rule = add(rules, "respcondition", **{"continue": "No"})
        condition = add(rule, "conditionvar")
        for test, value in tests.items():
            add(condition, test, value, respident="response1")
        add(rule, "setvar", "100", action="Set", varname="SCORE")

    add(reply("general_fb", question.solution), "other")
    if question.choices:
        response = add(shown, "response_lid", ident="response1", rcardinality="Single")
        options = add(response, "render_choice")
        choices = {f"{question.ident}_{n}": choice for n, choice in enumerate(question.choices)}
        for ident, choice in choices.items():
            _add_html(add(options, "response_label", ident=ident), paragraphs(choice.text))
            condition = reply(f"{ident}_fb", paragraphs(choice.reply))
            add(condition, "varequal", ident, respident="response1")
        reward(varequal=next(ident for ident, choice in choices.items() if choice.right))
    else:
        response = add(shown, "response_str", ident="response1", rcardinality="Single")
        add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
        for low, high in question.accepted:
            reward(vargte=decimal(low), varlte=decimal(high))
        # Canvas takes every number listed for a right one, so the mistakes go in one reply.
        slips = [f"<li>Did you get {x}? {escape(why)}</li>" for _, x, why in question.mistakes]
        add(reply("general_incorrect_fb", f"<ul>{''.join(slips)}</ul>"), "other")


def _add_html(parent: Element, html: str) -> None:
    add(parent, "material/mattext", html, texttype="text/html")


def _bytes(root: Element) -> bytes:
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))
