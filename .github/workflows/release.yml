name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  installers:
    strategy:
      # A platform that cannot sign holds up no other.
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
          - os: ${{ vars.WINDOWS_RUNNER || 'windows-latest' }}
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
          WINDOWS_SIGN_COMMAND: ${{ runner.os == 'Windows' && secrets.WINDOWS_SIGN_COMMAND || '' }}
          AZURE_SIGNING_ENDPOINT: ${{ vars.AZURE_SIGNING_ENDPOINT }}
          AZURE_SIGNING_ACCOUNT: ${{ vars.AZURE_SIGNING_ACCOUNT }}
          AZURE_SIGNING_PROFILE: ${{ vars.AZURE_SIGNING_PROFILE }}
          AZURE_SIGNING_PUBLISHER: ${{ vars.AZURE_SIGNING_PUBLISHER }}
          AZURE_TENANT_ID: ${{ secrets.AZURE_TENANT_ID }}
          AZURE_CLIENT_ID: ${{ secrets.AZURE_CLIENT_ID }}
          AZURE_CLIENT_SECRET: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_SECRET || '' }}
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
          overwrite: true

  publish:
    needs: installers
    # It publishes what was built. Running a failed platform again runs this job again, which adds that platform.
    if: ${{ !cancelled() }}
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
      - name: Sign one checksum list for all platforms that were built
        run: npm run package -- --release --seal-only
        env:
          RELEASE_SIGNING_KEY: ${{ secrets.RELEASE_SIGNING_KEY }}
      - name: Draft the release, or add to it
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --generate-notes
          gh release upload "$GITHUB_REF_NAME" release/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
