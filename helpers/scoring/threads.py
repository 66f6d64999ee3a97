"""Run several fits at once."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from threadpoolctl import ThreadpoolController


def side_by_side(
    function: Callable[..., Any], jobs: Mapping[Any, tuple[Any, ...]], *, library: str = "openmp"
) -> dict[Any, Any]:
    """Call a function on each named tuple of arguments, on one core each, and name the results.

    This is quicker than spreading one fit over all the cores, and far quicker when another program
    is using one of them. `library` is the kind of threads to hold back: "openmp" or "blas".
    """
    one_core = partial(ThreadpoolController().select(user_api=library).limit, limits=1)
    with one_core(), ThreadPoolExecutor((os.cpu_count() or 1) + 1, initializer=one_core) as pool:
        return dict(zip(jobs, pool.map(lambda job: function(*job), jobs.values()), strict=True))
