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
        include:
          # An old container links to an old C library, glibc 2.31, which more systems have.
          - { os: ubuntu-24.04, container: "rust:1.95-bullseye" }
          - { os: ubuntu-24.04-arm, container: "rust:1.95-bullseye" }
          - { os: windows-latest }
          - { os: macos-latest }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # A clean Windows has no VCRUNTIME140.dll.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: cargo install --locked --path . --root installed
      # .github/install.sh finds the archive by this name.
      - run: .github/package.sh installed "zeddy-$RUNNER_OS-$RUNNER_ARCH.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: zeddy-*.tar.gz
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUST" --profile minimal --target wasm32-unknown-unknown && rustup default "$RUST"
      - run: crates/web/build.sh zeddy-web zeddy-web.html && tar -czf zeddy-web.tar.gz zeddy-web
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: zeddy-web.*
  publish:
    needs: [commands, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum zeddy-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes zeddy-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
