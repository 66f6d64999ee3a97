"""Pages that need no network: formulas as MathML, and no Thebe."""

from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx


def _inline_formula(writer: Any, node: nodes.math) -> None:
    writer.body.append(convert(node.astext()))
    raise nodes.SkipNode


def _block_formula(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="formula">{convert(node.astext(), display="block")}</div>')
    raise nodes.SkipNode


def _drop_thebe(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book always loads Thebe, which we do not use, and which logs an error."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes.get('body')}"
    ]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.add_html_math_renderer("mathml", (_inline_formula, None), (_block_formula, None))
