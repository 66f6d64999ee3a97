"""The book's Sphinx extension. Each module here has one job, and its own `setup`."""

import importlib
import pkgutil

from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, bool]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}").setup(app)
    app.add_js_file("book.js")
    return {"parallel_read_safe": True}
