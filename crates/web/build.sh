#!/usr/bin/env bash
# Writes the browser player to FOLDER, as a static site, and to PAGE as one HTML file. It needs
# Node 20 with npm, and Rust with its WebAssembly target:
#   rustup target add wasm32-unknown-unknown
set -euo pipefail
if [ $# -lt 1 ] || [ $# -gt 2 ] || [[ $1 == -* ]]; then
    echo "usage: $0 FOLDER [PAGE]" >&2
    exit 2
fi
web=$(cd "$(dirname "$0")" && pwd)
target=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-$web/../../target}

if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    echo "$0: this Rust cannot build for the web; run: rustup target add $target" >&2
    exit 1
fi
if ! command -v npm >/dev/null; then
    echo "$0: the scripts are bundled with Node 20 and npm; install those" >&2
    exit 1
fi
# A panic's message names its source file, which must not tell visitors the builder's home folder.
hide_home="target.$target.rustflags=['''--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=''']"
cargo rustc --locked --manifest-path "$web/Cargo.toml" --profile web \
    --config "$web/profile.toml" --config "$hide_home" \
    --target $target --target-dir "$built" --crate-type cdylib -- -C link-arg=--demangle
(cd "$web" && npm ci --include=dev --ignore-scripts --no-audit --no-fund)
# Sorting by name puts the copies of each generic function together, where gzip can share them.
# Inlining would make those copies differ.
module=$built/$target/web/zeddy.wasm
"$web/node_modules/.bin/wasm-opt" "$built/$target/web/zeddy_web.wasm" --output "$module" \
    -Oz --skip-pass=inlining-optimizing --reorder-functions-by-name --strip-debug --strip-producers
node "$web/bundle.js" "$module" "$@"
echo "The site is in $1. To try it: python3 -m http.server -d $1"
