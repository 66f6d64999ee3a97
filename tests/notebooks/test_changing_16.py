import re

import pytest
from student import Student

from helpers import datasets


def test_the_experiments():
    try:
        datasets.fetch_mice()
    except datasets.DataUnavailable:
        pytest.skip("the mice data is not downloaded")
    student = Student("16", "read", "by-row", change={"groups=None": "groups=None, shuffles=1"})

    def score(settings):
        change = {"\nexperiment()": f"\nexperiment({settings})", "[kept])": "[kept], shuffles=1)"}
        shown = student.run("try-it", change=change)
        return [float(x) for x in re.findall(r"([\d.]+)%", shown.splitlines()[-1])]

    assert score("target='Behavior'")[0] > 90 > score("target='Treatment', k=45")[0]
    (_, low, high), (_, few_low, few_high) = score(""), score("rows=3")
    assert few_high - few_low < 1.5 * (high - low)  # a fifth of the rows, but as many mice
