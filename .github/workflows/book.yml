name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install -r requirements.txt -e .
      - name: Fetch the labs' data, which the tests never do
        run: python -c "from helpers.datasets import *; fetch_bccd(); fetch_cellavision(); fetch_mammography()"
      - run: python -m pytest -n 2 --dist loadfile
      - if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy && python -m tools.book
      - if: runner.os == 'Linux'
        uses: actions/upload-pages-artifact@v3
        with:
          path: _build/html

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
