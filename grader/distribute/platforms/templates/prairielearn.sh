#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/.."
exec "${STEPGRADE_HOME:-/opt/stepgrade}/venv/bin/python" -I -m grader.platforms \
  prairielearn tests/assignment.toml student results @options
