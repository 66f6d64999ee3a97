"""Each notebook from a cold kernel: its time and its peak memory."""

from collections.abc import Iterator
from functools import partial

from nbformat.v4 import new_code_cell

from benchmarks.timing import best_time
from tools.notebooks import NOTEBOOKS, read, run

# Linux's record of the kernel's largest resident size, in kB.
_PEAK = 'print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])'


def rows() -> Iterator[list[str]]:
    yield ["notebook", "seconds", "limit", "peak memory (MB)"]
    for path in NOTEBOOKS:
        notebook = read(path)
        limit = (
            30
            if "_lab_" in path.name or any("KDD_PATH" in c.source for c in notebook.cells)
            else 15
        )
        notebook.cells.append(new_code_cell(_PEAK))
        seconds, _ = best_time(partial(run, notebook), repeats=1)
        peak = int(notebook.cells[-1].outputs[0].text) / 1000
        yield [
            f"`{path.stem}`",
            f"{seconds:.1f}",
            f"{limit}{', missed' * (seconds > limit)}",
            f"{peak:,.0f}",
        ]
