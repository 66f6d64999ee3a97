PYTHON ?= python3
PY := .venv/bin/python
READY := .venv/.ready

.PHONY: book test lab lint refresh measurements bench pins

book: $(READY) ## Build the HTML book
	$(PY) -m tools.book

test: $(READY) ## Run every test and every notebook
	$(PY) -m pytest -n 2 --dist loadfile

lab: $(READY) ## Open your own copies of the notebooks
	$(PY) -m tools.lab

lint: $(READY) ## Check style and types
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy

refresh: $(READY) ## Store fresh outputs in the notebooks; ONLY="05 06" picks some
	$(PY) -m tools.refresh $(ONLY)

measurements: $(READY) ## Measure the photographs again, into helpers/data
	$(PY) -m tools.measure_cells

bench: $(READY) ## Time helpers against its peers; ONLY="sweep" picks some
	$(PY) -m benchmarks $(ONLY)

pins: $(READY) ## Compile requirements.txt from pyproject.toml
	$(PY) -m uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--custom-compile-command "make pins" pyproject.toml -o requirements.txt

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and \
		'This needs Python 3.11 or newer. Name one like this: make PYTHON=python3.12')"
	test -x $(PY) || $(PYTHON) -m venv .venv
	$(PY) -m pip install --quiet -r requirements.txt -e .
	touch $@
