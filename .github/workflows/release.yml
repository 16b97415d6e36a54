name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -c 'import run; print(*(n[0] for n in (run.QT_LIBRARIES | run.X11_LIBRARIES).values()))' |
            xargs sudo apt-get install -y xvfb xdotool
      - run: python run.py bundle
      - name: Visit every screen
        if: runner.os == 'Linux'
        run: xvfb-run -a python packaging/smoke.py dist/Ashledger/ashledger --keys
      - name: Make the installer
        if: runner.os == 'Windows'
        run: iscc packaging\ashledger.iss
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
            dist/*-setup.exe
  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: bundle
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY" --title "Ashledger $GITHUB_REF_NAME" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
