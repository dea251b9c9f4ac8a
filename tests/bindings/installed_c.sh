#!/usr/bin/env bash
# Builds the manual's C example against an installed morris, by pkg-config alone, and checks what the library exports.
# $MORRIS_DB must hold Nine Holes.
set -euo pipefail
prefix=${1:?usage: installed_c.sh PREFIX SCRATCH} scratch=${2:?}
manual=$(dirname -- "${BASH_SOURCE[0]}")/../../docs/c.md

# The first block of the manual that is marked with this language.
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/ { /^\`\`\`\$/q; /^\`\`\`/!p; }" "$manual"; }

PKG_CONFIG_PATH=$(dirname -- "$(find "$prefix" -name morris.pc)")
export PKG_CONFIG_PATH
mkdir -p "$scratch"
block c >"$scratch/example.c"
eval "flags=($(pkg-config --cflags --libs morris))"
# shellcheck disable=SC2154  # set by eval, since pkg-config escapes for a shell
cc -std=c99 -Wall -Wextra -pedantic-errors -Werror "$scratch/example.c" "${flags[@]}" -o "$scratch/example"
"$scratch/example" | diff <(block text) -

diff <(grep -oE '\bmorris_[a-z_]+\(' "$prefix/include/morris/morris.h" | tr -d '(' | sort -u) \
  <(nm --dynamic --defined-only "$PKG_CONFIG_PATH/../libmorris_c.so.1" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort)
