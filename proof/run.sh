#!/usr/bin/env bash
# run.sh GAME FILE: checks the proof of the Lean checker, compiles the checker, and runs it on a certificate.
# Exits with 0 if the draw is proved, and otherwise with 1 and the cause.
set -euo pipefail
proof=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=proof/lean.sh
source "$proof/lean.sh"

refuse() {
  echo "NOT PROVED: $*" >&2
  exit 1
}

(($# == 2)) || refuse "usage: $0 GAME FILE"
need_lean || refuse "Lean is not installed"
(cd "$proof/lean" && lake build --quiet >&2) || refuse "the checker or its proof does not build"
"$proof/lean/.lake/build/bin/check" "$@" || exit 1
