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

# with_wine COMMAND...: Wine gets a C: drive of its own in $TMPDIR, and a server that stays between programs.
with_wine() (
  install_packages wine wine64
  export WINEPREFIX=$TMPDIR/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=' LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  trap 'wineserver --kill; wineserver --wait' EXIT
  wineboot --init &>/dev/null </dev/null
  "$@"
)

test_windows() {
  local filter=-$slow_under_wine
  [[ -z ${MORRIS_THOROUGH:-} ]] || filter='*'
  run_in_halves "$filter" wine build/windows/bin/test_*.exe
  PYTHON=$python tests/packages/run.sh "dist/morris-$(project_version)-windows-x86_64.zip"
}

stage_windows() {
  await_other_systems
  build_for_windows
  tools/package.sh windows
  with_files_in_memory with_wine test_windows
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
