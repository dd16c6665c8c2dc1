#!/usr/bin/env bash
# Times cold release builds of HEAD beside one of an earlier commit, in processor seconds.
# The earlier zeddy is left in target/baseline, for `cargo bench --bench speed -- --baseline`.
set -euo pipefail
if [ $# != 1 ] || [[ $1 == -* ]]; then
    echo "usage: $0 COMMIT" >&2
    exit 2
fi
cd "$(dirname "$0")/.."
unset CARGO_TARGET_DIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_BUILD_JOBS=$((($(nproc) + 1) / 2))

# Downloading is not counted.
check_out() {
    mkdir "$scratch/$1"
    git archive "$2" | tar -x -C "$scratch/$1"
    (cd "$scratch/$1" && cargo fetch --quiet --locked)
}

build() (
    cd "$scratch/$1"
    TIMEFORMAT='%U %S'
    { time cargo build --quiet --locked --release "${@:2}" 2>&3; } 3>&2 2>seconds
)

check_out baseline "$1"
check_out default HEAD
check_out no-default-features HEAD

# They run at once, since a shared machine's speed wanders from one minute to the next.
build baseline &
build default
build no-default-features --no-default-features
wait $!

mkdir -p target/baseline
cp "$scratch/baseline/target/release/zeddy" target/baseline
cd "$scratch"
awk '{ seconds = $1 + $2; if (NR == 1) baseline = seconds; sub("/.*", "", FILENAME)
       printf "%-20s %5.0f s %4.0f%%\n", FILENAME, seconds, 100 * seconds / baseline }' \
    {baseline,default,no-default-features}/seconds
