# Builds and tests on Linux, Windows and macOS, and keeps the packages. It publishes nothing.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update
      - run: cargo test --locked
      - run: python -m pip install -r requirements-dev.txt
      - run: maturin build --locked --out dist
      - run: python -m pip install --no-deps dist/*.whl
      - run: python -m pytest
      - uses: actions/upload-artifact@v4
        if: runner.os != 'Linux'
        with:
          name: wheel-${{ matrix.system }}
          path: dist

  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: rustup target add wasm32-unknown-unknown
      - run: make dist test-js
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
