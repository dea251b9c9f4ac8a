# shellcheck shell=bash
# Builds for other systems, with the libraries inside. Source setup.sh and libraries.sh first.
# shellcheck disable=SC2154  # those set the root and the libraries

windows_packages=(g++-mingw-w64-x86-64-posix)
windows_sources=(libzstd utf8proc libunistring glib2.0)

# use_zig TARGET: installs zig, and prepares zig.cmake for one of its targets.
use_zig() {
  local zig=$root/build/zig/bin/zig command
  need_conda zig zig=0.15
  export ZIG_COMMANDS=$root/build/zig/commands/$1 ZIG_GLOBAL_CACHE_DIR=$root/build/zig/cache
  mkdir -p "$ZIG_COMMANDS"
  for command in "cc -target $1" "c++ -target $1" ar ranlib; do
    # shellcheck disable=SC2016  # the command expands its own arguments
    printf '#!/usr/bin/env bash\nexec %q %s "$@"\n' "$zig" "$command" >"$ZIG_COMMANDS/${command%% *}"
  done
  chmod +x "$ZIG_COMMANDS"/*
}

# configure_for NAME TOOLCHAIN [CMAKE OPTION]...: sets up build/NAME.
configure_for() {
  local chosen=(--toolchain "$root/tools/packaging/$2.cmake")
  [[ ! -e $root/build/$1/CMakeCache.txt ]] || chosen=()
  configure "$root/build/$1" "${chosen[@]}" -DMORRIS_LIBRARIES="$libraries" -DMORRIS_INSTALL=OFF "${@:3}"
}

# Each of these takes options for CMake, and leaves its programs in build/SYSTEM/bin.

build_for_windows() {
  install_packages "${windows_packages[@]}"
  need_sources "${windows_sources[@]}"
  configure_for windows mingw "$@"
  build "$root/build/windows"
}

build_for_macos() (
  need_sources libzstd utf8proc libunistring
  use_zig aarch64-macos.13.0
  configure_for macos zig -DCMAKE_BUILD_TYPE=Release "$@"
  build "$root/build/macos"
)

# glibc cannot be linked statically in full: it loads its encodings and its resolver as it runs. musl can.
build_for_linux() (
  need_sources libzstd utf8proc libunistring curl mbedtls
  use_zig x86_64-linux-musl
  configure_for linux zig -DMORRIS_C=OFF -DMORRIS_STATIC_CURL=ON "$@"
  build "$root/build/linux"
)
