# Pushing a tag such as v0.3.0 attaches the Windows installer to that tag's release.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install --yes nsis
      - run: scripts/package windows
      - name: Check that the tag is the version in pyproject.toml
        run: ls "dist/Carioca-${GITHUB_REF_NAME#v}-windows.exe"
      - uses: actions/upload-artifact@v5
        with:
          name: installer
          path: dist/*.exe

  # A job of its own, so that nothing which the build downloads runs with the right to publish.
  attach:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: installer
      - run: |
          if gh release view "$GITHUB_REF_NAME"; then
            gh release upload "$GITHUB_REF_NAME" ./*.exe --clobber
          else
            gh release create "$GITHUB_REF_NAME" ./*.exe --verify-tag --generate-notes
          fi
