#!/usr/bin/env bash
# Checks the scripts, builds the site, and plays it in Chromium. It needs what build.sh does, with
# Node 20 and chromium. ZEDDY_COMMAND names a native zeddy to compare with; otherwise one is built.
set -euo pipefail
target=$(realpath -m "${CARGO_TARGET_DIR:-$(dirname "$0")/../../target}")
export CARGO_TARGET_DIR=$target ZEDDY_SITE=$target/site
cd "$(dirname "$0")"

if [ -z "${ZEDDY_COMMAND:-}" ]; then
    (cd ../.. && cargo build --locked)
    export ZEDDY_COMMAND=$target/debug/zeddy
fi
npm ci --no-audit --no-fund
npm run check

rm -rf "$ZEDDY_SITE"
./build.sh "$ZEDDY_SITE"
node --test-reporter=spec test/site.test.js
