# shellcheck shell=bash
# The sources of the C libraries that a package holds, and their notices. Source setup.sh first.

# shellcheck disable=SC2154  # setup.sh sets the root
libraries=$root/build/libraries

# need_sources NAME...: unpacks the distribution's source packages into $libraries. Apt gets lists of its own for that,
# and the system's stay as they are.
need_sources() {
  local work=$libraries/apt missing=() apt name
  for name in "$@"; do
    [[ -d $libraries/$name ]] || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0
  command -v apt-get >/dev/null ||
    die "without apt, unpack Debian's source packages into these folders of $libraries: ${missing[*]}"
  install_packages dpkg-dev
  say "Fetching the sources of ${missing[*]}"
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,cache,sources}
  # A twin of each of the distribution's own entries, and of no other.
  for name in /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    [[ ! -e $name ]] || sed 's/^Types:.*/Types: deb-src/' "$name" >"$work/sources/${name##*/}"
  done
  sed -En 's/^deb( .*(debian\.org|ubuntu\.com)\/)/deb-src\1/p' /etc/apt/sources.list >"$work/own.list" 2>/dev/null || true
  apt=(apt-get -qq -o Dir::Etc::SourceList="$work/own.list" -o Dir::Etc::SourceParts="$work/sources"
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)"
    -o Debug::NoLocking=1)
  "${apt[@]}" update >&2 </dev/null
  for name in "${missing[@]}"; do
    (cd "$work" && "${apt[@]}" source --download-only "$name" && dpkg-source --no-check --no-copy -x "$name"_*.dsc "$name") >/dev/null
    mv "$work/$name" "$libraries"
  done
  rm -rf "$work"
}

# notice TITLE FILE
notice() {
  local text
  text=$(cat "$2") || die "the notice of $1 is missing"
  printf '==== %s\n\n%s\n\n' "$1" "$text"
}

# notice_of_source NAME...
notice_of_source() {
  local name
  for name in "$@"; do
    notice "$(sed -n '1s/).*/)/p' "$libraries/$name/debian/changelog")" "$libraries/$name/debian/copyright"
  done
}

# notice_of_package NAME...: for libraries that are all headers, and for compilers' runtimes.
notice_of_package() {
  local name
  for name in "$@"; do notice "$name" "/usr/share/doc/$name/copyright"; done
}

# write_notices FILE [FUNCTION]: those of the libraries that every package holds, and any that the function prints.
write_notices() {
  local name licences=(LGPL-3 GPL-3)
  {
    cat "$root/tools/packaging/notices.txt"
    echo
    notice_of_source libzstd utf8proc libunistring
    notice_of_package libfmt-dev nlohmann-json3-dev libxxhash-dev
    "${2:-true}"
  } >"$1"
  # Debian's notices only name the longer licences. The LGPL builds on the GPL.
  ! grep -q common-licenses/Apache-2.0 "$1" || licences+=(Apache-2.0)
  for name in "${licences[@]}"; do
    notice "$name" "/usr/share/common-licenses/$name"
  done >>"$1"
}
