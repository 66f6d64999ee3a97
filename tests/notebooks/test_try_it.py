"""Every chapter ends with experiments, in a cell that disturbs nothing else."""

import symtable

import pytest
from student import code_cells

from tools.notebooks import NOTEBOOKS, read

CHAPTERS = [path for path in NOTEBOOKS if "practice" not in path.name]


def assigned(source):
    symbols = symtable.symtable(source, "<cell>", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_the_last_cell_is_for_experiments_and_takes_no_name_in_use(path):
    *_, text, last = read(path).cells
    assert "## Try it" in text.source and last.id == "try-it"
    *earlier, experiments = code_cells(path.name).values()
    assert not assigned(experiments) & assigned("\n".join(earlier))
