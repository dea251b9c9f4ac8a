#!/usr/bin/env bash
# Builds morris, solves Nine Holes and Nine Men's Morris, and shows a perfect move.
# Given arguments, it builds morris and passes them on instead.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

morris=$root/build/bin/morris
# A win in the smallest endgame, which any machine can solve.
endgame=('black=a1,a4,d7' 'white=b2,d5,f4' turn=black)

check_release
install_packages "${build_packages[@]}"
[[ -x $morris ]] || say "Building morris"
[[ -e $root/build/build.ninja || -e $root/build/Makefile ]] || configure "$root/build"
build_product "$root/build"
(($# == 0)) || exec "$morris" "$@"

# Whether there is the memory and the disk for a solve with these options.
fits() {
  local status=0
  "$morris" solve --dry-run "$@" >/dev/null || status=$?
  ((status == 0 || status == 4)) || exit "$status"
  ((status == 0))
}

suggest() {
  printf '\n%s\n  %q %s\n' "$1" "$0" "$2"
}

say "Solving Nine Holes"
"$morris" solve --game nine-holes

if fits --depths moving; then
  say "Solving Nine Men's Morris: win, draw or loss for every position, and the depths that perfect play needs"
  "$morris" solve --depths moving
  whole_game=true
  next="This adds the remaining depths, so that every win comes with its length:"
else
  whole_game=false
  next="On a larger machine, this solves the whole game:"
  if fits --depths none; then
    say "This machine is too small for perfect play throughout. Solving win, draw or loss for every position"
    "$morris" solve --depths none
    whole_game=true
    next="On a larger machine, this adds all the depths:"
  else
    say "This machine is too small for all of Nine Men's Morris, so only the endgames will be solved"
  fi
  pieces=5
  while ((pieces > 3)) && ! fits --up-to "$pieces"; do pieces=$((pieces - 1)); done
  say "Solving the endgames of up to $pieces pieces a side, with depths"
  "$morris" solve --up-to "$pieces"
fi

say "A perfect move in an endgame"
"$morris" query "${endgame[@]}" | sed '/^Best move:/,$ { /^Best move:/!d; }; /^FEN:/d'
if $whole_game; then
  say "The value of the game, and a perfect first move"
  "$morris" query start | grep -E '^(Value|Best move):'
fi
suggest "$next" solve
"$morris" solve --dry-run || true
suggest "To play and explore in a browser:" serve
