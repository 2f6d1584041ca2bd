# Builds wheels and binaries. A tag such as v0.1.0 also puts them in a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Build the command
        run: cargo build --release --locked --package lastmove-cli --target-dir target/command
      - name: Try and pack the command
        run: |
          name="lastmove-$TARGET"
          mkdir -p dist "$name"
          cp README.md LICENSE-MIT LICENSE-APACHE "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/command/release/lastmove.exe "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp target/command/release/lastmove "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
          "$name/lastmove" law examples/wythoff.py --json | grep '"status":"proved"'

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: "2_28"
          args: --release --out wheels
      - name: Test the wheel
        run: |
          cp wheels/*.whl dist
          python -m pip install wheels/*.whl --requirement python/requirements-test.txt
          lastmove solve nim 3 4 5
          python -m pytest --override-ini pythonpath=

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
