#!/usr/bin/env bash
# Prints the sizes of the files in a game's folder, as data/sizes holds them for the estimates of `solve`.
set -euo pipefail
cd -- "${1:?usage: sizes.sh FOLDER}"

echo "# subspace, then the bytes of its wins, losses, win depths and loss depths (bench/sizes.sh)"
for wins in *.wins; do
  line=${wins%.wins}
  for file in "$line".{wins,losses,win-depths,loss-depths}; do
    [[ ! -e $file ]] || line+=" $(($(wc -c <"$file")))"
  done
  echo "$line"
done | sort -V
