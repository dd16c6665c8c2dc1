#!/bin/sh
# Writes zeddy.rom, zeddy.sym and the tables in docs/firmware.md, or all three in the folder given.
exec cargo run -q --manifest-path "$(dirname "$0")/Cargo.toml" --example assemble -- "$@"
