name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Publishing waits for this job alone.
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - run: python run.py lint
      - run: python run.py fetch
      - run: python run.py test
      - run: python run.py slides
        env:
          # The one place that names the repository. Colab and Binder cannot open a private one.
          BOOK_REPOSITORY: ${{ !github.event.repository.private && format('{0}/{1}', github.server_url, github.repository) || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: student-notebooks
          path: _build/html/_sources/notebooks

  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, python: "3.14", command: test }
          - { os: windows-latest, python: "3.14", command: test }
          - { os: ubuntu-latest, python: "3.11", command: installs }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the last release's notebooks come from the history
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python run.py fetch
      - run: python run.py ${{ matrix.command }}

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: student-notebooks
          path: ${{ runner.temp }}/copies
      - name: Push the students' notebooks to the branch that the Colab buttons open
        run: |
          git switch --orphan student-notebooks
          cp "$RUNNER_TEMP"/copies/*.ipynb .
          git add -- *.ipynb
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --message "Publish the students' notebooks"
          git push --force origin student-notebooks
      - id: deploy
        uses: actions/deploy-pages@v5
