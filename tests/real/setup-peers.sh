#!/usr/bin/env bash
# Installs the makers' own codex and claude under .tools/, each as .tools/NAME/path/PROGRAM.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The link is made last, so its presence means that the install finished.
link() {
  mkdir -p "$1/path"
  ln -sf "$PWD/$2" "$1/path/$3"
}

codex() {
  local folder=.tools/$1
  [ ! -x "$folder/path/codex" ] || return 0
  .venv/bin/pip install --quiet --upgrade --no-deps --target "$folder/package" "$2"
  link "$folder" "$(find "$folder/package" -type f -name codex | head -n 1)" codex
}

claude() {
  local folder=.tools/claude
  [ ! -x "$folder/path/claude" ] || return 0
  mkdir -p "$folder"
  npm install --silent --no-audit --no-fund --prefix "$folder" @anthropic-ai/claude-code
  link "$folder" "$folder/node_modules/.bin/claude" claude
}

codex codex openai-codex-cli-bin
codex codex-0.147.0 openai-codex-cli-bin==0.147.0
claude
