#!/usr/bin/env bash
# Run once, when the image is built. The system's own Python is left as it is.
set -euo pipefail
cd "$(dirname "$0")"

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv libseccomp2
fi
python3 -m venv venv
venv/bin/python -m pip install --no-cache-dir -r requirements.txt
venv/bin/grade doctor
