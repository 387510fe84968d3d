# A tag such as v0.1.0 makes every platform's files, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, parts: command wheel web }
          - { os: ubuntu-24.04-arm, parts: command wheel }
          - { os: macos-latest, parts: command wheel }
          - { os: macos-15-intel, parts: command wheel }
          - { os: windows-latest, parts: command wheel }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - name: Check that the tag is the workspace's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup update stable --no-self-update && rustup default stable
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - id: free-threaded
        uses: actions/setup-python@v6
        with:
          python-version: "3.14t"
      # This one comes last, to be first on the path.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: cargo xtask dist ${{ matrix.parts }} --also "$FREE_THREADED"
        env:
          FREE_THREADED: ${{ steps.free-threaded.outputs.python-path }}
          CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
