# shellcheck shell=bash
# What site.sh and package.sh share: building the library's probing side as WebAssembly. Source setup.sh first.

# shellcheck disable=SC2154  # setup.sh sets the root
wasm=$root/build/wasm

# Puts Emscripten on the path, from conda-forge if it is not there already.
need_emscripten() {
  local prefix=$root/build/emscripten
  ! command -v emcmake >/dev/null || return 0
  if [[ ! -e $prefix/installed ]]; then
    command -v micromamba >/dev/null ||
      die "this needs Emscripten 4 on the path (emcmake), or micromamba, with which to install it."
    say "Installing Emscripten into $prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge emscripten=4.0.9 >&2
    touch "$prefix/installed"
  fi
  PATH=$prefix/bin:$PATH
}

# No package has our C libraries as WebAssembly, so they are built from the distribution's source packages. Apt gets
# lists of its own for that, and the system's stay as they are.
need_library_sources() {
  local folder=$wasm/libraries apt name
  [[ ! -e $folder/fetched ]] || return 0
  command -v apt-get >/dev/null ||
    die "without apt, unpack the sources of zstd, utf8proc and libunistring as $folder/{libzstd,utf8proc,libunistring}," \
      "and make an empty file $folder/fetched."
  install_packages dpkg-dev
  say "Fetching the sources of zstd, utf8proc and libunistring"
  rm -rf "$folder"
  mkdir -p "$folder"/apt/{lists/partial,cache,sources}
  # A twin of each of the distribution's own entries, and of no other.
  for name in /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    [[ ! -e $name ]] || sed 's/^Types:.*/Types: deb-src/' "$name" >"$folder/apt/sources/${name##*/}"
  done
  sed -En 's/^deb( .*(debian\.org|ubuntu\.com)\/)/deb-src\1/p' /etc/apt/sources.list >"$folder/apt/own.list" 2>/dev/null || true
  apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/apt/own.list" -o Dir::Etc::SourceParts="$folder/apt/sources"
    -o Dir::State::Lists="$folder/apt/lists" -o Dir::Cache="$folder/apt/cache" -o APT::Sandbox::User="$(id -un)"
    -o Debug::NoLocking=1)
  "${apt[@]}" update >&2 </dev/null
  for name in libzstd utf8proc libunistring; do
    (cd "$folder/apt" && "${apt[@]}" source --download-only "$name" && dpkg-source --no-check --no-copy -x "$name"_*.dsc "../$name") >/dev/null
  done
  rm -rf "$folder/apt"
  touch "$folder/fetched"
}

# Leaves the module in $wasm/module. The subshell keeps Emscripten's compilers and Node off the caller's path.
build_wasm() (
  need_library_sources
  need_emscripten
  say "Building the library as WebAssembly"
  [[ -e $wasm/build.ninja ]] ||
    emcmake cmake -S "$root/bindings/js" -B "$wasm" -G Ninja --log-level=WARNING -DMORRIS_LIBRARIES="$wasm/libraries" >/dev/null
  build "$wasm"
)

# copy_engine FOLDER: the JavaScript that runs the module, with the module and its libraries' notices.
copy_engine() {
  local name
  mkdir -p "$1"
  cp "$root"/bindings/js/src/*.js "$wasm"/module/morris.{js,wasm} "$1"
  for name in libzstd utf8proc libunistring; do
    printf '==== %s\n\n%s\n\n' "$name" "$(cat "$wasm/libraries/$name/debian/copyright")"
  done >"$1/NOTICES.txt"
}
