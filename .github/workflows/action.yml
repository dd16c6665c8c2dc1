# Runs zeddy's own scenarios through the action, as a user's workflow would.
name: action
on: [push, pull_request]
permissions:
  contents: read
jobs:
  scenarios:
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: ./
        with:
          path: tests/scenarios
          junit: junit.xml
