#!/usr/bin/env bash
# Lints and type-checks all the JavaScript, then tests the served page in Chromium. With --site it tests the static page
# and the package too, which needs Emscripten and Firefox. Needs node, npm and chromium on the PATH;
# chromium-headless-shell, which is taken first, is three times as quick.
set -euo pipefail

if [[ ! -x ${1:-} || ${2:---site} != --site || $# -gt 2 ]]; then
  echo "usage: $0 PATH_TO_MORRIS [--site]" >&2
  exit 2
fi
MORRIS=$(realpath "$1")
export MORRIS
cd "$(dirname "$0")"
npm ci --ignore-scripts --no-audit --no-fund
PATH=$PWD/node_modules/.bin:$PATH

cd ../..
prettier --config tests/browser/package.json --check tools/web tools/site bindings/js 'tests/browser/*.js' 'bench/*.mjs'
eslint --config tests/browser/eslint.config.js tools/web tools/site bindings/js tests/browser bench/*.mjs
for project in tests/browser/tsconfig*.json; do tsc --project "$project"; done
if [[ $# -eq 2 ]]; then
  tools/package.sh npm
  export MORRIS_ENGINE=$PWD/build/wasm/package/src MORRIS_PUZZLES=20
  node --test-reporter=spec tests/browser/package.test.js
  node --test-reporter=spec tests/browser/site.test.js
fi
node --test-reporter=spec tests/browser/page.test.js
