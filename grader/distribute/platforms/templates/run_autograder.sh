#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
exec source/venv/bin/python -I -m grader.platforms \
  gradescope source/assignment.toml submission results @options
