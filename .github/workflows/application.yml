name: application

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  application:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux on offer, since the application needs a C library at least as new.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install -c constraints.txt ".[discord]" pyinstaller
      - run: python -m PyInstaller --noconfirm packaging/tiltdodge.spec
      - run: dist/tiltdodge/tiltdodge sim first-contact --fights 1000 --workers 2
      # An artifact loses its permissions, and so goes in an archive.
      - run: tar -C dist -czf tiltdodge.tar.gz "$([ "$RUNNER_OS" = macOS ] && echo tiltdodge.app || echo tiltdodge)"
      - uses: actions/upload-artifact@v4
        with:
          name: tiltdodge-${{ matrix.os }}
          path: tiltdodge.tar.gz
