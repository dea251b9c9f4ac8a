# shellcheck shell=bash
# Finds Lean, for run.sh and for the tests.

# Puts Lean on the path, from conda-forge if it is not there already.
need_lean() {
  local prefix
  ! command -v lake >/dev/null || return 0
  prefix=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)/build/lean
  if [[ ! -e $prefix/installed ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "This needs Lean 4.33 on the path (lake), or micromamba, with which to install it." >&2
      return 1
    fi
    echo "Installing Lean into $prefix" >&2
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge lean4=4.33 >&2 || return
    touch "$prefix/installed"
  fi
  PATH=$prefix/bin:$PATH
}
