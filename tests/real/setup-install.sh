#!/usr/bin/env bash
# Fetches the installers, the oldest and newest Python that we support, and the wheels that an
# install needs on each, so that the install tests run with no network.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/.tools
# shellcheck source=tests/real/conda.sh
. tests/real/conda.sh

[ ! "$tools/wheels/fetched" -nt pyproject.toml ] || exit 0
.venv/bin/python -m venv "$tools/installers"
"$tools/installers/bin/pip" install --quiet pipx uv
for version in 3.11 3.15; do
  from_conda_forge "python-$version" python "python=$version" pip
  "$tools/python-$version/bin/python" -m pip wheel --quiet --wheel-dir "$tools/wheels" . hatchling pip
done
rm "$tools"/wheels/xmodel_filters-*.whl
touch "$tools/wheels/fetched"
