#!/usr/bin/env bash
# Builds the site, checks its scripts, and plays it. It needs what build.sh does, with Debian's
# chromium, firefox-esr, webkit2gtk-driver and xvfb.
# ZEDDY_COMMAND names a native zeddy to compare with; otherwise one is built.
set -euo pipefail
target=$(realpath -m "${CARGO_TARGET_DIR:-$(dirname "$0")/../../target}")
export CARGO_TARGET_DIR=$target ZEDDY_SITE=$target/site ZEDDY_PAGE=$target/site.html
cd "$(dirname "$0")"

if [ -z "${ZEDDY_COMMAND:-}" ]; then
    (cd ../.. && cargo build --locked)
    export ZEDDY_COMMAND=$target/debug/zeddy
fi
rm -rf "$ZEDDY_SITE"
./build.sh "$ZEDDY_SITE" "$ZEDDY_PAGE"
npm run check
node --test --test-concurrency=1 --test-reporter=spec test/*.test.js
