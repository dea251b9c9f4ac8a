#!/usr/bin/env bash
# Writes a package into dist/.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"
# shellcheck source=tools/wasm.sh
source "$root/tools/wasm.sh"

package_npm() {
  local folder=$wasm/package version
  command -v npm >/dev/null || install_packages nodejs npm
  build_wasm
  rm -rf "$folder"
  copy_engine "$folder/src"
  cp "$root"/bindings/js/src/*.d.ts "$folder/src"
  cp "$root/bindings/js/package.json" "$folder"
  cp "$root/docs/javascript.md" "$folder/README.md"
  version=$(sed -n 's/^project(morris VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
  cd "$folder"
  # The types are made from the source's JSDoc, so that they cannot drift from it.
  npm exec --yes --package typescript@5.9.3 -- tsc src/index.js --allowJs --declaration --emitDeclarationOnly \
    --strict --target es2024 --module nodenext
  npm pkg set version="$version"
  echo "Wrote dist/$(npm pack --silent --pack-destination "$root/dist")"
}

if [[ $* != npm ]]; then
  echo "usage: $0 npm" >&2
  exit 2
fi
check_release
install_packages "${build_packages[@]}"
mkdir -p "$root/dist"
"package_$1"
