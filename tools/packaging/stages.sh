# shellcheck shell=bash
# The stages of test.sh that concern other systems and the packages.
# shellcheck disable=SC2154  # test.sh sets the root and the Python

# Under Wine, each file that is opened costs a round trip to its server, and these tests open tens of thousands.
slow_under_wine='Slow*:*/Interruption.*:Damage.No*:Bundles.OfAnyRules*:Remote.GivesTheAnswers*:RankFiles.Are*:RankFiles.Come*'
slow_under_wine+=':RankProof.CatchesAWrong*'

# The other stages leave a processor idle for minutes in all, which these builds take and no more. Their own stages
# build again, and so report any failure.
build_other_systems_meanwhile() {
  need_windows_tools
  # Job control gives the builds a process group, by which they can all be ended.
  set -m
  (
    renice 19 -p "$BASHPID"
    build_for_windows
    build_for_macos Unoptimised
  ) &>/dev/null </dev/null &
  meanwhile=$!
  set +m
  trap '[[ -z $meanwhile ]] || kill -- "-$meanwhile" 2>/dev/null || true' EXIT
}

await_other_systems() {
  [[ -z ${meanwhile:-} ]] || wait "$meanwhile" || true
  meanwhile=
}

# with_wine COMMAND...: Wine gets a C: drive of its own, and a server that stays between programs.
with_wine() (
  install_packages wine wine64
  export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=' LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  trap 'wineserver --kill' EXIT
  wineboot --init &>/dev/null </dev/null
  "$@"
)

# Each program runs as two halves, which is quicker than starting Wine for each test.
run_windows_tests() {
  local filter=-$slow_under_wine program half
  [[ -z ${MORRIS_WINE_ALL:-} ]] || filter='*'
  export GTEST_FILTER=$filter GTEST_BRIEF=1 GTEST_TOTAL_SHARDS=2
  # shellcheck disable=SC2016  # the inner shell expands its own arguments
  for program in build/windows/bin/test_*.exe; do
    for half in 0 1; do printf '%s\n' "$half" "$program"; done
  done | OMP_DYNAMIC=false xargs -d '\n' -n 2 -P "$(job_count)" sh -c 'GTEST_SHARD_INDEX=$0 wine "$1" </dev/null'
}

test_windows() {
  run_windows_tests
  PYTHON=$python tests/packages/run.sh "dist/morris-$(project_version)-windows-x86_64.zip"
}

stage_windows() {
  await_other_systems
  build_for_windows
  tools/package.sh windows
  with_wine test_windows
  tidy build/windows/platform/batches/{windows,program}.cpp tests/{db,support}/windows/*.cpp -- -std=c++20 \
    --target=x86_64-w64-mingw32 -D_WIN32_WINNT=0x0A00 -DNOMINMAX -I. -Iinclude -isystem build/windows/headers
}

# Nothing here can run the program, so it is compiled as quickly as can be, and linked.
stage_macos() {
  await_other_systems
  build_for_macos Unoptimised
  file -L build/macos-Unoptimised/{bin/morris,lib/libmorris_c.dylib} | grep -c 'Mach-O 64-bit arm64' | grep -qx 2
  local zig=build/zig/lib/zig
  tidy platform/macos/*.cpp -- -std=c++20 --target=aarch64-apple-macos13 -I. -nostdlibinc \
    -isystem "$(dirname -- "$(realpath "$(command -v clang++-19)")")/../include/c++/v1" -idirafter $zig/libc/include/any-macos-any
}

stage_workflows() {
  need_conda actionlint actionlint
  build/actionlint/bin/actionlint .github/workflows/*.yml
}

# The packages that no other stage makes. Building them takes a quarter of an hour.
stage_packages() {
  local version
  version=$(project_version)
  tools/package.sh macos
  tools/package.sh linux
  PYTHON=$python tests/packages/run.sh "dist/morris-$version-linux-x86_64.tar.gz"
  MORRIS_PYTHONS=3.12 tools/package.sh wheel
  need_conda wheel-user python=3.12 pip numpy pytest
  PYTHON=build/wheel-user/bin/python tests/packages/run.sh dist/morris-"$version"-cp312-*.whl
}
