"""Run the benchmarks, and write each one's table to benchmarks/results for the speed page."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from benchmarks import (
    assessment,
    chapters,
    coverage,
    evaluation,
    functions,
    imaging,
    metrics,
    screening,
    sweep,
)
from benchmarks.timing import Comparison


def _rows(comparisons: Iterable[Comparison]) -> Iterator[list[str]]:
    yield ["task", "peer", "ours (ms)", "peer (ms)", "times faster", "target"]
    for row in comparisons:
        yield [
            f"{row.task}. {row.note}" if row.note else row.task,
            row.peer,
            *(f"{1000 * s:,.{2 * (s < 0.1)}f}" for s in (row.ours_seconds, row.peer_seconds)),
            f"{row.ratio:.1f}",
            f"{row.target:g}{', missed' * (row.ratio < row.target)}",
        ]


TABLES: dict[str, Callable[[], Iterator[list[str]]]] = {
    "metrics": lambda: _rows(metrics.comparisons()),
    "screening": lambda: _rows(screening.comparisons()),
    "imaging": lambda: _rows(imaging.comparisons()),
    "functions": functions.rows,
    "chapters": chapters.rows,
    "sweep": lambda: _rows(sweep.comparisons()),
    "evaluation": lambda: _rows(evaluation.comparisons()),
    "assessment": assessment.rows,
    "coverage": coverage.rows,
}


def main() -> None:
    if unknown := set(sys.argv[1:]) - TABLES.keys():
        sys.exit(f"There is no benchmark {unknown.pop()!r}. There are: {', '.join(TABLES)}.")
    for name in sys.argv[1:] or TABLES:
        header, *body = TABLES[name]()
        text = "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *body])
        print(text)
        (Path(__file__).parent / "results" / f"{name}.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
