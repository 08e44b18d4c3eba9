name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64, suffix: "" }
          - { runner: macos-26, name: macos-arm64, suffix: "" }
          - { runner: windows-2022, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --release --locked
      - name: Try the binary
        run: target/release/boardfuzz fuzz maze optimized examples/programs/maze.py --cases 100
      - run: cp target/release/boardfuzz${{ matrix.suffix }} boardfuzz-${{ matrix.name }}${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: boardfuzz-*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" boardfuzz-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
