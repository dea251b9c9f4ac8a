#!/usr/bin/env bash
# Unpacks or installs a package in a new folder, and tests it there. Run it on the package's own system, or for
# Windows on Linux with Wine. $PYTHON must have pytest, and for a wheel also numpy and pip.
set -euo pipefail

if [[ $# -ne 1 || ! -f $1 ]]; then
  echo "usage: $0 PACKAGE" >&2
  exit 2
fi
python=${PYTHON:-python3}
root=$(dirname -- "${BASH_SOURCE[0]}")/../..
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
suites=("$root/tests/packages")

case $1 in
  *.zip)
    "$python" -m zipfile --extract "$1" "$place"
    programs=("$place"/*/morris.exe)
    ;;
  *.tar.gz)
    tar -xf "$1" -C "$place"
    programs=("$place"/*/morris)
    ;;
  *.whl)
    "$python" -m venv --system-site-packages --without-pip "$place"
    python=$place/bin/python
    "$python" -m pip install --quiet --no-index "$1"
    programs=("$place/bin/morris")
    ;;
  *)
    echo "$0: $1 is no zip, tar.gz or wheel" >&2
    exit 2
    ;;
esac
[[ -s $(find "$place" -name NOTICES.txt) ]]
[[ $1 != *.whl ]] || suites+=("$root/tests/bindings/python")
# Each suite has a conftest.py of its own, so they run apart.
for suite in "${suites[@]}"; do
  MORRIS_PROGRAM=${programs[0]} "$python" -B -m pytest -q "$suite"
done
