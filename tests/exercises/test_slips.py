"""A bad setting in a running notebook."""

from nbformat.v4 import new_code_cell, new_notebook

from tools.notebooks import run

SLIP = """
from sklearn.neighbors import KNeighborsClassifier
def experiment(k):
    KNeighborsClassifier(k).fit([[0], [1]], [0, 1])
experiment(k=0)
"""


def test_a_slip_fails_in_a_few_lines_and_the_rest_is_there_on_request():
    cells = ["import helpers.exercises", SLIP, "%tb", "1 / 0"]
    may_fail = {"tags": ["raises-exception"]}
    notebook = new_notebook(cells=[new_code_cell(cell, metadata=may_fail) for cell in cells])
    run(notebook)
    _, slip, whole, other = (cell.outputs[0] if cell.outputs else None for cell in notebook.cells)
    message, call, cause, _ = slip.traceback
    assert slip.output_type == "error" and "'n_neighbors'" in message
    assert call.endswith("experiment(k=0)") and "KNeighborsClassifier(k)" in cause
    assert "_param_validation.py" in "".join(whole.traceback)
    assert other.ename == "ZeroDivisionError" and "%tb" not in "".join(other.traceback)
