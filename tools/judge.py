"""Run the book's own judge.js from Python, so that there is one rule for what counts as right."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import quickjs

SCRIPT = (files("helpers.web") / "judge.js").read_text(encoding="utf-8")


def judge(typed: str, key: dict[str, Any]) -> tuple[str, str]:
    """Return the verdict on a typed answer (right, close, wrong or unread) and the reply to it.

    The answer reaches the script as data, and is never run.
    """
    verdict, reply = json.loads(_engine()(json.dumps([typed, key])))
    return verdict, reply


@cache
def _engine() -> Any:
    return quickjs.Context().eval(f"{SCRIPT}\n(call) => JSON.stringify(judge(...JSON.parse(call)))")
