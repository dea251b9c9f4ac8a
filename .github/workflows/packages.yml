# Builds every package, tests each on its own system, and attaches them all to a release when one is published.
name: Packages

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: tools/test.sh --full
        env:
          MORRIS_THOROUGH: 1

  build:
    strategy:
      matrix:
        package: [linux, windows, macos, wheel, npm]
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: tools/package.sh ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.package }}
          path: dist/
          if-no-files-found: error

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { package: linux, system: ubuntu-22.04, file: "*.tar.gz" }
          - { package: windows, system: windows-2022, file: "*.zip" }
          - { package: macos, system: macos-14, file: "*.tar.gz" }
          - { package: wheel, system: ubuntu-22.04, file: "*-cp312-*.whl" }
    runs-on: ${{ matrix.system }}
    env:
      PYTHON: python
    steps:
      # Git for Windows would change the line endings of the sample data.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.package }}
          path: dist
      - run: python -m pip install pytest numpy
      - run: tests/packages/run.sh dist/${{ matrix.file }}

  # Apple's compiler has no OpenMP, and is the one that people who build on a Mac have.
  build-on-macos:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: brew install ninja pkgconf zstd xxhash utf8proc libunistring fmt nlohmann-json cli11 boost
      - run: cmake -S . -B build -G Ninja && cmake --build build
      - run: python -m pip install pytest && MORRIS_PROGRAM=build/bin/morris python -m pytest tests/packages

  attach:
    if: github.event_name == 'release'
    needs: [check, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: cd dist && sha256sum -- * >../SHA256SUMS && gh release upload "$TAG" -- * ../SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
