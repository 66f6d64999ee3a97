"""Lecture slides, made from the chapters.

`outline.yml` says what each slide's point is, `lecture` fills the slides from a running chapter,
and `deck` lays them out for PowerPoint.
"""

from tools.notebooks import ROOT

FOLDER = ROOT / "_build" / "slides"
