name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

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
          # Not the latest, since a Linux build runs only on systems as new as its maker's.
          - os: ubuntu-24.04
            command: islands
          - os: windows-latest
            command: islands.exe
          - os: macos-latest
            command: Distinct Islands.app/Contents/MacOS/islands
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # Each system's default differs, and some are older than the tests' Java.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - name: Test
        run: |
          python -m pip install -e '.[test]'
          python -m pytest -m "slow or not slow"
      - name: Build
        run: PYTHON=python bash .ci/build dist
      - name: Try the build's commands
        run: python .ci/try-commands.py "dist/distinct-islands/${{ matrix.command }}"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: builds
          merge-multiple: true
      - name: Attach the builds to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" builds/* --clobber
