"""Report a bad setting in a few lines, where a notebook would print pages of library code."""

import linecache
import sys
from traceback import walk_tb
from types import TracebackType
from typing import Any

_SLIPS = (AssertionError, LookupError, TypeError, ValueError)


def report_briefly() -> None:
    """From now on, show a slip as its message and the notebook's lines that led to it."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None and not shell.custom_exceptions:
        shell.set_custom_exc(_SLIPS, _report)


def _report(shell: Any, kind: type, error: Exception, trace: TracebackType, **_: Any) -> None:
    lines = [
        f"  line {number}: {linecache.getline(frame.f_code.co_filename, number).strip()}"
        for frame, number in walk_tb(trace)
        if frame.f_globals is shell.user_global_ns
    ]
    brief = [f"{kind.__name__}: {error}", *lines, "Run %tb in a new cell for the whole traceback."]
    vars(error)["_render_traceback_"] = lambda: brief
    shell.showtraceback((kind, error, trace))
    del vars(error)["_render_traceback_"]  # so that %tb shows it all
