#!/usr/bin/env bash
# Times cold release builds of HEAD beside one of an earlier commit, in processor seconds.
# The earlier zeddy is left in target/baseline, for `cargo bench --bench speed -- --baseline`.
set -euo pipefail
if [ $# != 1 ] || [[ $1 == -* ]]; then
    echo "usage: $0 COMMIT" >&2
    exit 2
fi
cd "$(dirname "$0")/.."
unset CARGO_TARGET_DIR RUSTC_WRAPPER
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Downloading is not counted.
seconds_to_build() {
    local commit=$1 TIMEFORMAT='%U %S'
    rm -rf "$scratch/source" && mkdir "$scratch/source"
    git archive "$commit" | tar -x -C "$scratch/source"
    (
        cd "$scratch/source"
        cargo fetch --quiet --locked
        { time cargo build --quiet --locked --release "${@:2}" 2>&3; } 3>&2 2>"$scratch/time"
    ) || exit
    awk '{ printf "%.0f", $1 + $2 }' "$scratch/time"
}

report() {
    printf '%-30s %5d s %4d%%\n' "$1" "$2" $(((100 * $2 + baseline / 2) / baseline))
}

baseline=$(seconds_to_build "$1")
mkdir -p target/baseline
cp "$scratch/source/target/release/zeddy" target/baseline
report "$1" "$baseline"
seconds=$(seconds_to_build HEAD)
report HEAD "$seconds"
seconds=$(seconds_to_build HEAD --no-default-features)
report "HEAD --no-default-features" "$seconds"
