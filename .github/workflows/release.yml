# Checks every change, and publishes a release for a tag such as v1.2.3. See docs/dev/building.md.
name: Check and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: rust:1.96-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v6
      - run: rustup component add clippy rustfmt
      - run: .ci/run
      # The very zips that the emulated machine has just run.
      - uses: actions/upload-artifact@v6
        with:
          name: handheld
          path: dist/*.zip
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # On Debian 12, so that it asks for no newer C library.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-latest, container: "rust:1.96-bookworm" }
          - { target: aarch64-apple-darwin, os: macos-latest, test: true }
          - { target: x86_64-apple-darwin, os: macos-latest }
          - { target: x86_64-pc-windows-msvc, os: windows-latest, test: true, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add ${{ matrix.target }}
      - run: cargo test --locked
        if: matrix.test
      - run: cargo build --locked --release --bin glass-dice --target ${{ matrix.target }}
        env:
          CARGO_PROFILE_RELEASE_STRIP: symbols
          # The oldest that cpal supports. An older macOS then refuses the program, and says why.
          MACOSX_DEPLOYMENT_TARGET: "14.2"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: target/${{ matrix.target }}/release/glass-dice${{ matrix.suffix }}
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [checks, desktop]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          path: target/builds
      - run: scripts/release "$GITHUB_REF_NAME" target/builds
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
