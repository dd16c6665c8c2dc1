#!/usr/bin/env bash
# Makes a release's ARCHIVE of the commands that `cargo install` put in ROOT. It then unpacks that in
# an empty folder, and runs the scenarios with what came out.
set -euo pipefail
if [ $# != 2 ]; then
    echo "usage: $0 ROOT ARCHIVE" >&2
    exit 2
fi
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/zeddy" "$scratch/unpacked"
cp "$1"/bin/* "$project"/{README.md,CHANGELOG.md,LICENSE-APACHE,LICENSE-MIT} "$scratch/zeddy"
cp -R "$project/docs" "$scratch/zeddy"
# tar is given no names, since it would take a Windows drive's letter for a host's.
(cd "$scratch" && tar -czf - zeddy) >"$2"

(cd "$scratch/unpacked" && tar -xzf -) <"$2"
"$scratch/unpacked/zeddy/zeddy" test "$project/tests/scenarios"
