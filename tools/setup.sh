# shellcheck shell=bash
# What the scripts share: installing packages and building. All of it writes to stderr.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # read by the scripts that source this one
build_packages=(g++ cmake ninja-build pkg-config libzstd-dev libxxhash-dev libfmt-dev libcli11-dev
  libutf8proc-dev libunistring-dev nlohmann-json3-dev libboost-dev)
# Debian has libcurl's headers in several packages, each of which would remove the others.
compgen -G '/usr/include/*/curl/curl.h' >/dev/null || build_packages+=(libcurl4-openssl-dev)

say() { printf '\n== %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 4
}

# Stops before anything is installed on a release whose compiler, CMake or libraries are too old.
check_release() {
  local id version
  [[ -r /etc/os-release ]] || return 0
  # shellcheck disable=SC1091  # a file of the system's
  read -r id version < <(source /etc/os-release && echo "${ID:-linux} ${VERSION_ID:-}")
  # Debian's testing and unstable have no number.
  case $id-${version%%.*} in
    debian-[0-9] | debian-1[01] | ubuntu-1[0-9] | ubuntu-2[01])
      die "the packages of $id $version are too old. This needs Debian 12, Ubuntu 22.04 or a later release;" \
        "docs/building.md says how to build by hand with newer tools."
      ;;
  esac
}

# Whether this release has the package, as of the last `apt-get update`.
is_offered() {
  [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]
}

install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing is installed. The build needs the equivalents of: $*"
    return
  fi
  local package missing=() absent=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == ?i* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "packages are missing. As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing ${missing[*]}"
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update >&2 </dev/null || true
  for package in "${missing[@]}"; do
    is_offered "$package" || absent+=("$package")
  done
  ((${#absent[@]} == 0)) || die "apt offers no package named: ${absent[*]}. docs/building.md says what needs which release."
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    die "could not install: ${missing[*]}"
}

# need_conda NAME PACKAGE...: installs packages from conda-forge into build/NAME, unless they are there.
need_conda() {
  local prefix=$root/build/$1
  shift
  [[ $(cat "$prefix/installed" 2>/dev/null) != "$*" ]] || return 0
  command -v micromamba >/dev/null || die "this needs micromamba, with which to install: $*"
  say "Installing $* into $prefix"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2
  echo "$*" >"$prefix/installed"
}

project_version() {
  sed -n 's/^project(morris VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"
}

# One compiler for each processor, but no more than there are gigabytes for.
job_count() {
  local jobs kilobytes limit
  jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  kilobytes=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo 2>/dev/null) || true
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null) || true
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < ${kilobytes:-limit})); then kilobytes=$((limit / 1024)); fi
  if [[ -n $kilobytes ]] && ((kilobytes / 1000000 < jobs)); then jobs=$((kilobytes / 1000000)); fi
  echo $((jobs > 0 ? jobs : 1))
}

# configure FOLDER [CMAKE OPTION]...
configure() {
  local folder=$1 generator=()
  shift
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

# build FOLDER [TARGET]...
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$(job_count)" --target "${@:-all}" >&2 </dev/null
}

# build_product FOLDER: what run.sh builds, which has to be enough for `cmake --install` and CPack.
build_product() {
  build "$1" morris_product
}
