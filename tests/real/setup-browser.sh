#!/usr/bin/env bash
# Installs what drives the browser and, if it is absent, Debian's Chromium, which needs root.
set -euo pipefail
cd "$(dirname "$0")/../.."
.venv/bin/pip install --quiet playwright
if ! command -v chromium >/dev/null; then
  apt-get update -qq && apt-get install -qq chromium >/dev/null
fi
