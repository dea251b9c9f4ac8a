# shellcheck shell=bash
# Builds for other systems, with the libraries inside. Source setup.sh and libraries.sh first.
# shellcheck disable=SC2154  # those set the root and the libraries

# use_zig TARGET: installs zig, and prepares zig.cmake for one of its targets.
use_zig() {
  local zig=$root/build/zig/bin/zig target="-target $1" command
  need_conda zig zig=0.15
  export ZIG_COMMANDS=$root/build/zig/commands/$1 ZIG_GLOBAL_CACHE_DIR=$root/build/zig/cache
  mkdir -p "$ZIG_COMMANDS"
  if [[ $1 == x86_64-* ]]; then
    # Without this feature, zig refuses 512-bit vectors even in the functions that ask for AVX-512.
    target+=" -mcpu=baseline+evex512"
    # zig's runtime lacks the part that tells what the processor can do, so that is GCC's.
    ar x --output "$ZIG_COMMANDS" "$(g++ -print-libgcc-file-name)" cpuinfo.o
  fi
  for command in "cc $target" "c++ $target" ar ranlib; do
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

need_windows_tools() {
  install_packages g++-mingw-w64-x86-64-posix
  need_sources libzstd utf8proc libunistring glib2.0
}

# build_for_windows [TARGET]...: into build/windows, which also has the tests if GoogleTest's source is installed.
build_for_windows() {
  local tests=OFF
  [[ ! -d /usr/src/googletest ]] || tests=ON
  need_windows_tools
  configure_for windows mingw -DMORRIS_TESTS=$tests -DMORRIS_WERROR=ON
  build "$root/build/windows" "$@"
}

# build_for_macos BUILD-TYPE: into build/macos-BUILD-TYPE.
build_for_macos() (
  need_sources libzstd utf8proc libunistring
  use_zig aarch64-macos.13.0
  configure_for "macos-$1" zig -DCMAKE_BUILD_TYPE="$1" -DMORRIS_WERROR=ON
  build "$root/build/macos-$1"
)

# Into build/linux. glibc cannot be linked statically in full: it loads its encodings and its resolver as it
# runs. So this takes musl.
build_for_linux() (
  need_sources libzstd utf8proc libunistring curl mbedtls
  use_zig x86_64-linux-musl
  configure_for linux zig -DMORRIS_C=OFF -DMORRIS_STATIC_CURL=ON
  build "$root/build/linux"
)
