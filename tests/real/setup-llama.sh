#!/usr/bin/env bash
# Installs llama.cpp's server from conda-forge, and a small model for it, under .tools/.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/.tools
# shellcheck source=tests/real/conda.sh
. tests/real/conda.sh

from_conda_forge llama llama-server 'llama.cpp=*=cpu*'

if [ ! -f "$tools/model.gguf" ]; then
  .venv/bin/python -m venv "$tools/convert"
  "$tools/convert/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  HF_HOME=$tools/convert/cache "$tools/convert/bin/python" tests/real/make_model.py "$tools/model.part"
  mv "$tools/model.part" "$tools/model.gguf"
  rm -rf "$tools/convert"
fi
