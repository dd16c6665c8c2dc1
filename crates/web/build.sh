#!/usr/bin/env bash
# Writes the browser player to FOLDER, as a static site. It needs Rust with its WebAssembly target:
#   rustup target add wasm32-unknown-unknown
set -euo pipefail
if [ $# != 1 ] || [[ $1 == -* ]]; then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi
web=$(cd "$(dirname "$0")" && pwd)
target=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-$web/../../target}

if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    echo "$0: this Rust cannot build for the web; run: rustup target add $target" >&2
    exit 1
fi
# A panic's message names its source file, which must not tell visitors the builder's home folder.
hide_home="target.$target.rustflags=['''--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=''']"
cargo rustc --locked --manifest-path "$web/Cargo.toml" --profile web \
    --config "$web/profile.toml" --config "$hide_home" \
    --target $target --target-dir "$built" --crate-type cdylib -- -C link-arg=--compress-relocations
mkdir -p "$1"
cp "$web"/site/*.{html,css,js,svg} "$web"/../../LICENSE-MIT "$1"
cp "$built/$target/web/zeddy_web.wasm" "$1/zeddy.wasm"
echo "The site is in $1. To try it: python3 -m http.server -d $1"
