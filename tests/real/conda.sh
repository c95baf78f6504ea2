# shellcheck shell=bash
# from_conda_forge FOLDER PROGRAM SPEC...: installs into .tools/FOLDER, unless PROGRAM is there.
from_conda_forge() {
  local prefix=$PWD/.tools/$1 conda
  [ ! -x "$prefix/bin/$2" ] || return 0
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "make test-real needs micromamba, mamba or conda, to install $1" >&2
    return 1
  }
  shift 2
  "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
}
