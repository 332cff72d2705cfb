# On a tag such as v0.3.0, builds the program to double-click for each system, tries it, and
# attaches it to that tag's release. The tag must match the version in companion/__init__.py.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows-latest
            archive: Companion-Windows.zip
            command: companion-command.exe
          - system: macos-latest
            archive: Companion-macOS-Apple-silicon.tar.gz
            command: Companion
          # Not the latest, since the program needs a C library as new as the one it is built with.
          - system: ubuntu-24.04
            archive: Companion-Linux.tar.gz
            command: Companion
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    permissions:
      contents: read
    env:
      ARCHIVE: ${{ matrix.archive }}
      COMMAND: ${{ matrix.command }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python start.py build-app dist

      # tar keeps the links and the executable bits, which an artifact alone would lose.
      - name: Pack it, and unpack it as a user would
        run: |
          mkdir unpacked
          if [ "$RUNNER_OS" = Windows ]; then
            (cd dist && 7z a "../$ARCHIVE" Companion)
            7z x -ounpacked "$ARCHIVE"
          else
            tar -czf "$ARCHIVE" -C dist Companion
            tar -xzf "$ARCHIVE" -C unpacked
          fi

      - name: Try it
        working-directory: unpacked
        timeout-minutes: 10
        run: |
          "Companion/$COMMAND" --version | tr -d '\r' | grep -Fx "companion ${GITHUB_REF_NAME#v}"
          "Companion/$COMMAND" cards greenskin-tide -o cards.pdf
          "Companion/$COMMAND" export roster.xlsx --collection greenskin-tide --data data
          "Companion/$COMMAND" simulate first-raid --games 40
          # On Windows this is the one with no console.
          Companion/Companion serve --no-browser --port 0 --data data &
          trap 'kill $!' EXIT
          until [ -s data/running.txt ]; do kill -0 $!; sleep 1; done
          curl --fail --location --cookie-jar cookies --output page.html "$(cat data/running.txt)"
          grep connection.js page.html

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.archive }}
          path: ${{ matrix.archive }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives, making the release if the tag has none
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME"; then
            gh release upload "$GITHUB_REF_NAME" archives/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" archives/* --verify-tag \
              --title "Companion ${GITHUB_REF_NAME#v}" \
              --notes "Download the file for your computer, unpack it, and see its README.txt."
          fi
