#!/usr/bin/env bash
# Puts zeddy on the path of a GitHub Actions job: the release that TAG names in REPOSITORY or,
# if there is none for this machine, a build of the action's own source.
set -euo pipefail
home=$RUNNER_TEMP/zeddy
mkdir -p "$home/bin"

url=$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$TAG/zeddy-$RUNNER_OS-$RUNNER_ARCH.tar.gz
# tar runs inside the folder, since it would take a Windows drive's letter for a host's name.
if [ -n "$TAG" ] && curl --fail --silent --location --retry 3 --output "$home/zeddy.tar.gz" "$url"; then
    (cd "$home/bin" && tar -xzf ../zeddy.tar.gz --strip-components=1)
else
    echo "There is no release at $url, so zeddy is built from its source."
    cargo install --locked --no-default-features --bin zeddy --path "$GITHUB_ACTION_PATH" --root "$home"
fi
echo "$home/bin" >>"$GITHUB_PATH"
