"""Change a notebook as a student would, and run its cells in this process, without a kernel."""

import ast
import contextlib
import io
import warnings

from helpers.plots import Picture
from tools.notebooks import NOTEBOOKS, execute, read


def code_cells(number):
    """Return the source of each code cell of a notebook, by its id, leaving out the STOPs."""
    (path,) = (path for path in NOTEBOOKS if path.name.startswith(number))
    return {
        cell.id: cell.source
        for cell in read(path).cells
        if cell.cell_type == "code" and not cell.source.startswith("stop(")
    }


class Student:
    """One sitting with a notebook. `names` holds the variables that its cells have set so far."""

    def __init__(self, number, *cells, change=None):
        self.cells, self.names = code_cells(number), {}
        self.run(*cells, change=change)

    @contextlib.contextmanager
    def aside(self):
        """Put the variables back afterwards, so that tests can share a sitting's slow cells."""
        before = dict(self.names)
        try:
            yield self
        finally:
            self.names.clear()
            self.names.update(before)

    def run(self, *cells, change=None):
        """Run cells by id, and return the text that they show. A warning is an error.

        `change` maps old code to new. Each old piece must occur exactly once in these cells.
        """
        sources = [self.cells[cell] for cell in cells]
        for old, new in (change or {}).items():
            found = sum(source.count(old) for source in sources)
            assert found == 1, f"{old!r} occurs {found} times in {cells}"
            sources = [source.replace(old, new) for source in sources]
        with contextlib.redirect_stdout(io.StringIO()) as shown, warnings.catch_warnings():
            warnings.simplefilter("error")
            for source in sources:
                self._execute(source)
        return shown.getvalue()

    def experiment(self, **settings):
        """Run the Try it cell, with these settings in the call of `experiment` that ends it."""
        *definition, _ = ast.parse(self.cells["try-it"]).body
        self.cells["changed"] = f"{ast.unparse(definition)}\nexperiment(**{settings!r})"
        return self.run("changed")

    def _execute(self, source):
        result = execute(source, self.names)
        if isinstance(result, Picture):
            print(result.title)
        if result is not None:
            print(repr(result))
