# shellcheck shell=bash
# What site.sh and package.sh share: building the library's probing side as WebAssembly. Source setup.sh first.

# shellcheck disable=SC2154  # setup.sh sets the root
wasm=$root/build/wasm

# shellcheck source=tools/packaging/libraries.sh
source "$root/tools/packaging/libraries.sh"

# Puts Emscripten on the path, from conda-forge if it is not there already.
need_emscripten() {
  ! command -v emcmake >/dev/null || return 0
  need_conda emscripten emscripten=4.0.9
  PATH=$root/build/emscripten/bin:$PATH
}

# Leaves the module in $wasm/module. The subshell keeps Emscripten's compilers and Node off the caller's path.
build_wasm() (
  need_sources libzstd utf8proc libunistring
  need_emscripten
  say "Building the library as WebAssembly"
  [[ -e $wasm/build.ninja ]] ||
    emcmake cmake -S "$root/bindings/js" -B "$wasm" -G Ninja --log-level=WARNING -DMORRIS_LIBRARIES="$libraries" >/dev/null
  build "$wasm"
)

# copy_engine FOLDER: the JavaScript that runs the module, with the module and its libraries' notices.
copy_engine() {
  mkdir -p "$1"
  cp "$root"/bindings/js/src/*.js "$wasm"/module/morris.{js,wasm} "$1"
  write_notices "$1/NOTICES.txt"
}
