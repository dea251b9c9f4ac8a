#!/usr/bin/env bash
# Lints and type-checks the page, then tests it in Chromium. Needs node, npm and chromium on the PATH;
# chromium-headless-shell, which is taken first, is three times as quick.
set -euo pipefail

if [[ $# -ne 1 || ! -x $1 ]]; then
  echo "usage: $0 PATH_TO_MORRIS" >&2
  exit 2
fi
MORRIS=$(realpath "$1")
export MORRIS
cd "$(dirname "$0")"
npm ci --ignore-scripts --no-audit --no-fund
PATH=$PWD/node_modules/.bin:$PATH

cd ../..
prettier --config tests/browser/package.json --check tools/web 'tests/browser/*.js' 'bench/*.mjs'
eslint --config tests/browser/eslint.config.js tools/web tests/browser bench/*.mjs
tsc --project tests/browser
node --test-reporter=spec tests/browser/page.test.js
