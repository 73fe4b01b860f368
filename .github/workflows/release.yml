name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  installers:
    strategy:
      matrix:
        include:
          - os: ubuntu-latest
          - os: windows-latest
            certificate: WINDOWS_CERTIFICATE
            password: WINDOWS_CERTIFICATE_PASSWORD
          - os: macos-latest
            certificate: MACOS_CERTIFICATE
            password: MACOS_CERTIFICATE_PASSWORD
    runs-on: ${{ matrix.os }}
    environment: release
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm audit --omit=dev
      - name: Install and build, before any secret is set
        run: npm run build -- desktop
      - run: npm run package -- --release
        env:
          RELEASE_SIGNING_KEY: ${{ secrets.RELEASE_SIGNING_KEY }}
          RELEASE_MAINTAINER: ${{ vars.RELEASE_MAINTAINER }}
          CSC_LINK: ${{ secrets[matrix.certificate] }}
          CSC_KEY_PASSWORD: ${{ secrets[matrix.password] }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            release/belegwerk-*
            ${{ runner.os != 'Linux' && '!release/*.json' || '' }}
          if-no-files-found: error

  publish:
    needs: installers
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Sign one checksum list for all platforms
        run: npm run package -- --release --seal-only
        env:
          RELEASE_SIGNING_KEY: ${{ secrets.RELEASE_SIGNING_KEY }}
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
