"""The text cannot drift from the code."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import prose
from tools.notebooks import NOTEBOOKS, PAGES, write
from tools.prose import mutation


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=lambda path: path.name)
def test_every_figure_is_printed_by_the_code(path):
    if report := prose.report([path]):
        pytest.fail(report, pytrace=False)


def test_most_changes_of_one_digit_are_caught():
    assert mutation.trial(NOTEBOOKS)["caught"].mean() >= 0.95


def code(output, source="", title=""):
    details = {"image/png": {"title": title}}
    shown = new_output("display_data", {"text/plain": output}, metadata=details)
    return new_code_cell(source, outputs=[shown])


@pytest.fixture
def chapter(tmp_path):
    """Write a chapter whose last cells are the given ones."""

    def ending_with(*cells):
        cells = [
            "# Title\n## First",
            code("55.5% 44.4% 77"),
            "It is 55.5% for 77 cells.\n## Next",
            code("12.3% 8.0 of 21 3 of 40"),
            "Now for another.",
            code("84.348% 6 of 21 -0.021 1712 3.6", "fit(d=3, k=15, random_state=9)"),
            *cells,
        ]
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        write(new_notebook(cells=cells), tmp_path / "chapter.ipynb")
        return tmp_path / "chapter.ipynb"

    return ending_with


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("84.35%, 84.3%, 84%, 84 percent, 6 of the 21, 6/21, −0.02, 1,712 and 21", True),
        ("84.3480%", False),  # more digits than were printed
        ("84.4%", False),
        ("84.3", False),  # not a percentage
        ("0.02", False),  # the sign is lost
        ("6 of 22", False),
        ("typically 4", False),  # only 3.6 was printed
        ("8 of 21", False),  # from an earlier table
        ("3 of 40", True),  # the later table has no such counts
        ("$\\frac{1}{6} = 16.7\\%$", False),
        ("*k* = 15, or 15 neighbours", True),
        ("*k* = 3", False),  # that is d
        ("*k* = 6", False),  # that is a count
        ("9 cells", False),  # that is a seed
        ("77 cells", True),
        ("55.5%", False),  # quoted in another section
        ("## Summary\n55.5%", True),
        ("## Summary\n44.4%", False),  # printed, but never quoted
        ("[44.4%](#first)", True),
        ('<span class="given">12.5%</span>, `k = 8`, chapter 12 and a 95% interval', True),
        ("precision < 12.5% and recall > 84%", False),
    ],
)
def test_what_counts_as_printed(chapter, text, passes):
    assert (prose.problems(chapter(text)) == []) == passes


@pytest.mark.parametrize(
    "typing",
    [
        lambda text: code("Figure: a line", f"plots.curves(x, title={text!r})", title=text),
        lambda text: code(f"Figure: {text}", f"plots.curves(x, alt={text!r})"),
        lambda text: code(f"{text}\na table", f"tables.matrix(cm, {text!r})"),
        lambda text: code("Figure: a line", f"title = {text!r}", title=text),
        lambda text: code(f"{text} here: 2", f"print(f'{text} here: {{n}}')"),
    ],
    ids=["title", "alt text", "caption", "variable", "print"],
)
def test_a_typed_figure_does_not_vouch_for_itself(chapter, typing):
    assert prose.problems(chapter(typing("With k = 15, 84.3%"))) == []
    typed, repeated = prose.problems(chapter(typing("With k = 7, 84.5%"), "So 84.5%."))
    assert "prints k = 7 or 84.5%" in typed and "So 84.5%." in repeated


def test_a_computed_title_is_a_result(chapter):
    cell = code("Figure: a line", "plots.curves(x, title=f'Best: {a:.1%}')", title="Best: 71.2%")
    assert prose.problems(chapter(cell, "The best is 71.2%.")) == []


def test_a_problem_names_its_sentence(chapter):
    path = chapter("It is 84.3%. But **k-NN** finds [7 of 21](https://example.org/1.5). Good.")
    sentence = "“But k-NN finds 7 of 21.”"
    assert prose.problems(path) == [
        f"chapter.ipynb, “Next”: no code near it prints 7 of 21: {sentence}"
    ]


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("[55.5%](chapter.ipynb) and 77 cells", True),
        ("[44.4%](chapter.ipynb)", False),
        ("[44.4%](chapter.ipynb#first)", True),
        ("[44.4%](chapter.ipynb#next)", False),
        ("[78 cells](chapter.ipynb)", False),
        ("- [a link](chapter.ipynb)\n- 55.5%", False),
        ("[55.5%](missing.ipynb)", False),
        ("90 minutes\n```\n12.5%\n```", True),
    ],
)
def test_a_page_quotes_what_it_links_to(chapter, text, passes):
    page = chapter().with_name("page.md")
    page.write_text(text, encoding="utf-8")
    assert (prose.problems(page) == []) == passes


def test_the_mutation_run_agrees_with_really_editing_the_text(chapter):
    changes = mutation.trial([chapter("It is 6 of 21, or 84%, among 1,712 at d = 3, or 6 cells.")])
    ours = changes[changes["sentence"].str.contains("6 cells") & (changes["figure"] == "6")]
    assert len(ours) == 9 and set(ours["mutant"][~ours["caught"]]) == {"3"}
    for change in ours.itertuples():
        edited = chapter(f"It is 6 of 21, or 84%, among 1,712 at d = 3, or {change.mutant} cells.")
        assert bool(prose.problems(edited)) == change.caught
