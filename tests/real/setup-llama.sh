#!/usr/bin/env bash
# Installs llama.cpp's server from conda-forge, and a small model for it, under .tools/.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/.tools

if [ ! -x "$tools/llama/bin/llama-server" ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo 'make test-real needs micromamba, mamba or conda, to install llama.cpp' >&2
    exit 1
  }
  "$conda" create --quiet --yes --prefix "$tools/llama" --override-channels --channel conda-forge \
    'llama.cpp=*=cpu*'
fi

if [ ! -f "$tools/model.gguf" ]; then
  .venv/bin/python -m venv "$tools/convert"
  "$tools/convert/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  HF_HOME=$tools/convert/cache "$tools/convert/bin/python" tests/real/make_model.py "$tools/model.part"
  mv "$tools/model.part" "$tools/model.gguf"
  rm -rf "$tools/convert"
fi
