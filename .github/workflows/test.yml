name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python develop.py demo
      # With CI set, a test whose outside program is missing fails. Here it should be skipped.
      - run: CI= python develop.py test
        shell: bash
        env:
          # The tests read their own files, which are UTF-8, without naming an encoding.
          PYTHONUTF8: "1"
