#!/usr/bin/env bash
# Prints the sizes of the files in a game's folder, as data/sizes holds them for the estimates of `solve`.
# Values are larger beside depths, so take their two columns from a solve with `--depths none`.
set -euo pipefail
cd -- "${1:?usage: sizes.sh FOLDER}"

echo "# subspace, then the bytes of its wins, losses, win depths, loss depths, draws and ranks (bench/sizes.sh)"
for wins in *.wins; do
  line=${wins%.wins}
  for file in "$line".{wins,losses,win-depths,loss-depths,draws,ranks}; do
    if [[ -e $file ]]; then line+=" $(($(wc -c <"$file")))"; else line+=" -"; fi
  done
  echo "$line"
done | sed -E 's/( -)+$//' | sort -V
