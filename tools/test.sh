#!/usr/bin/env bash
# Builds morris and runs its tests. With --full, runs every stage below; `--full STAGE...` runs those named.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

stages=(format release install portable sanitize fuzz threads tidy web)
test_packages=(libgtest-dev libgmock-dev)
full_packages=(git libbenchmark-dev clang-19 clang-format-19 libclang-rt-19-dev libomp-19-dev libc++-19-dev
  libc++abi-19-dev shellcheck chromium)
# Other builds of Node bring their own npm, and conflict with Debian's.
command -v npm >/dev/null || full_packages+=(nodejs npm)
fuzz_seconds=${MORRIS_FUZZ_SECONDS:-3}

checked=(-DMORRIS_TESTS=ON -DMORRIS_WERROR=ON)
instrumented=("${checked[@]}" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Instrumented)

# run_tests FOLDER [CTEST OPTION]...
run_tests() {
  local folder=$1
  shift
  # Tests run side by side, where threads that spin while they wait would starve each other.
  OMP_WAIT_POLICY=passive ctest --test-dir "$folder" --parallel "$(job_count)" --output-on-failure --no-tests=error --timeout 600 "$@"
}

sources() {
  find bench db include platform play solver tests tools .ci -name node_modules -prune -o -type f \( "$@" \) -print0
}

configure_sanitized() {
  configure build/sanitize "${instrumented[@]}" -DMORRIS_FUZZ=ON -DMORRIS_BENCHMARKS=ON \
    -DCMAKE_CXX_FLAGS="-O1 -D_GLIBCXX_ASSERTIONS"
}

# The targets of the sanitized build whose names begin with $1.
targets() {
  ninja -C build/sanitize -t targets all | sed -n "s|^bin/\($1[a-z_]*\):.*|\1|p"
}

stage_format() {
  sources -name '*.cpp' -o -name '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror
  sources -name '*.sh' -o -path .ci/run | xargs -0 shellcheck --external-sources
  # A relative include would slip past the build's check of which folder may see which.
  if grep -rn --include='*.[ch]pp' '#include ["<]\.\.' db include platform play solver tools; then
    die "spell includes from the root"
  fi
}

build_release() {
  configure build/release "${checked[@]}" -DMORRIS_BENCHMARKS=ON
  build build/release "$@"
}

stage_release() {
  build_release
  run_tests build/release
}

stage_install() {
  local place=$root/build/install
  build_release morris
  rm -rf "$place"
  cmake --install build/release --prefix "$place/prefix" >/dev/null
  cmake -S tests/library/client -B "$place/client" -G Ninja -DCMAKE_PREFIX_PATH="$place/prefix" >/dev/null
  build "$place/client"
  MORRIS_DB=$place/db "$place/client/solving_example"
}

# All that differs on other systems: the compiler and its library, the newest fmt, and none of Linux's own calls.
stage_portable() {
  # A packaged fmt is built for libstdc++, so only its headers serve.
  local flags="-stdlib=libc++ -DMORRIS_GENERIC_PLATFORM -DFMT_HEADER_ONLY" fmt=$root/build/fmt
  if command -v micromamba >/dev/null; then
    [[ -d $fmt/include ]] || micromamba create --yes --quiet --no-deps --prefix "$fmt" --channel conda-forge fmt=12
    flags+=" -isystem $fmt/include"
  else
    echo "Without micromamba to fetch fmt 12, this uses the system's." >&2
  fi
  configure build/portable -DMORRIS_WERROR=ON -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Portable \
    -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed
  build build/portable
  rm -rf build/portable/db
  build/portable/bin/morris solve --game achi --db build/portable/db
  build/portable/bin/morris verify --game achi --db build/portable/db --full
}

stage_sanitize() {
  local programs
  configure_sanitized
  mapfile -t programs < <(targets test_)
  build build/sanitize "${programs[@]}"
  run_tests build/sanitize --exclude-regex '(^|/)Slow'
}

stage_fuzz() {
  local programs program seeds
  configure_sanitized
  mapfile -t programs < <(targets fuzz_)
  ((${#programs[@]} > 0)) || die "there is no fuzz target"
  build build/sanitize "${programs[@]}"
  for program in "${programs[@]}"; do
    echo "$program"
    # New inputs go to the first folder, so the seeds stay as they are.
    mkdir -p "build/sanitize/corpus/$program"
    seeds=()
    [[ ! -d tests/fuzz/seeds/${program#fuzz_} ]] || seeds=("tests/fuzz/seeds/${program#fuzz_}")
    "build/sanitize/bin/$program" -max_total_time="$fuzz_seconds" -timeout=20 -verbosity=0 -print_funcs=0 \
      -artifact_prefix=build/sanitize/ "build/sanitize/corpus/$program" "${seeds[@]}"
  done
}

# OpenMP's runtime is not instrumented, and would show false races: the Concurrent suites use std::thread,
# and the tables that they read are solved on one thread.
stage_threads() {
  configure build/threads "${instrumented[@]}" -DMORRIS_TEST_SUITES=Concurrent \
    -DCMAKE_CXX_FLAGS="-O0 -fsanitize=thread"
  build build/threads
  OMP_THREAD_LIMIT=1 TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1" \
    run_tests build/threads --tests-regex '(^|/)Concurrent'
}

stage_tidy() {
  # Version 22 skips the system's headers and so takes a third of the time, but not every distribution has it.
  local tidy=clang-tidy-22
  command -v "$tidy" >/dev/null || apt-cache show "$tidy" &>/dev/null || tidy=clang-tidy-19
  install_packages "$tidy"
  # One version of Clang cannot read another's precompiled headers.
  configure build/tidy "${instrumented[@]}" -DMORRIS_FUZZ=ON -DMORRIS_BENCHMARKS=ON \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  # Only one version of omp.h can be installed, and that is the compiler's.
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/tidy/compile_commands.json | grep -v /embedded_ |
    sort -u | xargs -d '\n' -n 1 -P "$(job_count)" "$tidy" -p build/tidy --quiet \
    --config-file=.clang-tidy --extra-arg="-idirafter$(clang++-19 -print-resource-dir)/include"
}

stage_web() {
  build_release morris
  tests/browser/run.sh "$root/build/release/bin/morris"
}

if (($# == 0)); then
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  configure build -DMORRIS_TESTS=ON
  build build
  run_tests build --exclude-regex '(^|/)Slow'
  exit
fi

for stage in "${@:2}"; do
  [[ " ${stages[*]} " == *" $stage "* ]] || set -- "$stage"
done
if [[ $1 != --full ]]; then
  echo "usage: $0 [--full [STAGE]...], where the stages are: ${stages[*]}" >&2
  exit 2
fi
(($# == 1)) || stages=("${@:2}")
install_packages "${build_packages[@]}" "${test_packages[@]}" "${full_packages[@]}"
for stage in "${stages[@]}"; do
  say "$stage, after $SECONDS s"
  "stage_$stage"
done
say "Passed in $SECONDS s: ${stages[*]}"
