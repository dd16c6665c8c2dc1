# A tag such as v0.2.0 makes a release, with the commands for each system and the web player.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  RUST: "1.95"
defaults:
  run:
    shell: bash
jobs:
  commands:
    strategy:
      matrix:
        # The older Ubuntu links to an older C library, which more systems have.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: cargo install --locked --path . --root installed
      - name: Run the scenarios with what will be released
        run: installed/bin/zeddy test tests/scenarios
      # .github/install.sh finds the archive by this name.
      - run: |
          mv installed/bin zeddy
          cp README.md LICENSE-APACHE LICENSE-MIT zeddy
          tar -czf "zeddy-$RUNNER_OS-$RUNNER_ARCH.tar.gz" zeddy
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: zeddy-*.tar.gz
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile minimal --target wasm32-unknown-unknown && rustup default "$RUST"
      - run: crates/web/build.sh zeddy-web && tar -czf zeddy-web.tar.gz zeddy-web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: zeddy-web.tar.gz
  publish:
    needs: [commands, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum zeddy-*.tar.gz >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes zeddy-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
