# Attaches the packages to a release when a version is tagged. It has not been run on GitHub.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    runs-on: ubuntu-24.04
    container: swift:6.2-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test
      - run: scripts/package dist
      - name: Check that the tag is the version
        run: test -e "dist/textfx-${GITHUB_REF_NAME#v}-linux-amd64.tar.gz"
      - uses: actions/upload-artifact@v4
        with: {name: packages, path: dist}
  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: packages, path: dist}
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
  try:
    needs: publish
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
        with:
          repository: ${{ github.repository }}
          version: ${{ github.ref_name }}
      - run: textfx render 'Released' --effect wave -o released.mp4
