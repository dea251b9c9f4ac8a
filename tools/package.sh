#!/usr/bin/env bash
# Writes a package into dist/. Each is built on Linux, whatever system it is for.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"
# shellcheck source=tools/wasm.sh
source "$root/tools/wasm.sh"
# shellcheck source=tools/packaging/toolchains.sh
source "$root/tools/packaging/toolchains.sh"

version=$(project_version)

# begin_package SYSTEM-PROCESSOR: makes $folder, with what every download holds beside its program.
begin_package() {
  folder=$root/build/packages/morris-$version-$1
  rm -rf "$folder"
  mkdir -p "$folder"
  cp -r "$root"/{README.md,CHANGELOG.md,docs,data/games} "$folder"
  write_notices "$folder/NOTICES.txt" "notices_for_${1%-*}"
}

add_c_header() {
  mkdir -p "$folder/include/morris" "$folder/lib"
  cp "$root/include/morris/morris.h" "$folder/include/morris"
}

# finish_package zip|tar.gz
finish_package() {
  local name=${folder##*/} format=(czf "$root/dist/${folder##*/}.$1")
  [[ $1 != zip ]] || format=(cf "$root/dist/$name.zip" --format=zip)
  (cd "$folder/.." && cmake -E tar "${format[@]}" "$name")
  echo "Wrote dist/$name.$1"
}

notices_for_linux() {
  notices_for_macos
  notice_of_source curl mbedtls
  notice musl "$root/build/zig/lib/zig/libc/musl/COPYRIGHT"
}

notices_for_macos() {
  notice_of_package libcli11-dev
  notice "LLVM's C++ library" "$root/build/zig/lib/zig/libcxx/LICENSE.TXT"
}

notices_for_windows() {
  notice_of_package libcli11-dev mingw-w64-common
}

notices_for_wheel() {
  notices_for_macos
  notice_of_source curl mbedtls
  notice_of_package pybind11-dev
}

package_linux() {
  build_for_linux
  begin_package linux-x86_64
  cp "$root/build/linux/bin/morris" "$folder"
  finish_package tar.gz
}

package_windows() {
  local file
  build_for_windows morris morris_c
  begin_package windows-x86_64
  add_c_header
  for file in morris.exe morris_c.dll; do
    x86_64-w64-mingw32-strip -o "$folder/$file" "$root/build/windows/bin/$file"
  done
  cp "$root/build/windows/bindings/c/libmorris_c.dll.a" "$folder/lib/morris_c.lib"
  finish_package zip
}

package_macos() {
  build_for_macos Release
  begin_package macos-arm64
  add_c_header
  cp "$root/build/macos-Release/bin/morris" "$folder"
  cp -P "$root"/build/macos-Release/lib/libmorris_c*.dylib "$folder/lib"
  finish_package tar.gz
}

# A wheel serves one version of Python. Built against glibc 2.17, it runs on any later one, which auditwheel checks.
package_wheel() {
  local work=$root/build/wheel python tools
  install_packages pybind11-dev
  need_sources libzstd utf8proc libunistring curl mbedtls
  use_zig x86_64-linux-gnu.2.17
  need_conda auditwheel auditwheel patchelf
  rm -rf "$work/plain"
  mkdir -p "$work"
  write_notices "$work/NOTICES.txt" notices_for_wheel
  for python in ${MORRIS_PYTHONS:-3.10 3.11 3.12 3.13 3.14}; do
    need_conda "python-$python" "python=$python" python-build scikit-build-core pybind11
    tools=$root/build/python-$python/bin
    CMAKE_BUILD_PARALLEL_LEVEL=$(job_count) "$tools/python" -m build --wheel --no-isolation --outdir "$work/plain" \
      -Cbuild-dir="$work/build" -Cbuild.targets=morris -Cbuild.targets=morris_python \
      -Ccmake.define.CMAKE_TOOLCHAIN_FILE="$root/tools/packaging/zig.cmake" -Ccmake.define.MORRIS_TOOLS=ON \
      -Ccmake.define.MORRIS_LIBRARIES="$libraries" -Ccmake.define.MORRIS_STATIC_CURL=ON \
      -Ccmake.define.MORRIS_NOTICES="$work/NOTICES.txt" "$root" >&2
  done
  PATH=$root/build/auditwheel/bin:$PATH auditwheel repair --plat manylinux_2_17_x86_64 --only-plat \
    --wheel-dir "$root/dist" "$work"/plain/*.whl >&2
  (cd "$root" && printf 'Wrote %s\n' dist/morris-"$version"-*.whl)
}

package_npm() {
  local folder=$wasm/package
  command -v npm >/dev/null || install_packages nodejs npm
  build_wasm
  rm -rf "$folder"
  copy_engine "$folder/src"
  cp "$root"/bindings/js/src/*.d.ts "$folder/src"
  cp "$root/bindings/js/package.json" "$folder"
  cp "$root/docs/javascript.md" "$folder/README.md"
  cd "$folder"
  # The types are made from the source's JSDoc, so that they cannot drift from it.
  npm exec --yes --package typescript@5.9.3 -- tsc src/index.js --allowJs --declaration --emitDeclarationOnly \
    --strict --target es2024 --module nodenext
  npm pkg set version="$version"
  echo "Wrote dist/$(npm pack --silent --pack-destination "$root/dist")"
}

if (($# != 1)) || [[ $(type -t "package_$1") != function ]]; then
  echo "usage: $0 linux|windows|macos|wheel|npm" >&2
  exit 2
fi
check_release
install_packages "${build_packages[@]}"
mkdir -p "$root/dist"
"package_$1"
