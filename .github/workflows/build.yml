name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container:
      image: debian:12
      options: --privileged --init # the tests make their own namespaces
    env:
      LANG: C.UTF-8
    steps:
      - run: apt-get update && apt-get install -y ca-certificates gcc git python3 python3-dev
      - uses: actions/checkout@v5
      - run: git config --global safe.directory "$PWD" && .ci/run

  linux-and-windows:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, checks: deb or tarball }
          - { system: windows, checks: msi }
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: debian:12
      options: --privileged --init # for debootstrap and chroot
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git python3
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build, and sign a release if there is a certificate
        env:
          PFX_BASE64: ${{ github.ref_type == 'tag' && secrets.WINDOWS_PFX_BASE64 || '' }}
          CHATGUARD_PFX_PASSWORD: ${{ github.ref_type == 'tag' && secrets.WINDOWS_PFX_PASSWORD || '' }}
          CHATGUARD_TIMESTAMP_URL: ${{ vars.TIMESTAMP_URL }}
          CHATGUARD_MAINTAINER: ${{ vars.MAINTAINER }}
        run: |
          if [ -n "$PFX_BASE64" ]; then
            export CHATGUARD_PFX="$RUNNER_TEMP/signing.pfx"
            trap 'rm "$CHATGUARD_PFX"' EXIT
            echo "$PFX_BASE64" | base64 --decode > "$CHATGUARD_PFX"
          fi
          python3 -m installers ${{ matrix.system }}
      - run: python3 -m installers check -k "${{ matrix.checks }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/${{ matrix.system }}
          if-no-files-found: error

  real-windows:
    needs: linux-and-windows
    runs-on: windows-2025
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: windows
      - name: Install, examine and uninstall
        run: |
          function Invoke-Installer($verb) {
            $done = Start-Process msiexec -Wait -PassThru -ArgumentList $verb, (Get-Item *.msi).FullName, '/qn'
            if ($done.ExitCode) { throw "msiexec $verb ended with $($done.ExitCode)" }
          }
          Invoke-Installer /i
          & "$env:ProgramFiles\ChatGuard\chatguard.exe" doctor
          if ($LASTEXITCODE) { throw 'doctor found a fault' }
          Invoke-Installer /x
          if (Test-Path "$env:ProgramFiles\ChatGuard") { throw 'files were left behind' }

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    env:
      SIGN: ${{ github.ref_type == 'tag' && secrets.MACOS_P12_BASE64 != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Prepare to sign and notarise
        if: env.SIGN == 'true'
        env:
          P12_BASE64: ${{ secrets.MACOS_P12_BASE64 }}
          P12_PASSWORD: ${{ secrets.MACOS_P12_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          TEAM: ${{ vars.APPLE_TEAM_ID }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db" password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings "$keychain"
          security list-keychains -d user -s "$keychain"
          security default-keychain -s "$keychain"
          echo "$P12_BASE64" | base64 --decode > "$RUNNER_TEMP/signing.p12"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$P12_PASSWORD" -A
          rm "$RUNNER_TEMP/signing.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain"
          xcrun notarytool store-credentials chatguard \
            --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$TEAM"
          {
            echo "CHATGUARD_APP_IDENTITY=Developer ID Application"
            echo "CHATGUARD_INSTALLER_IDENTITY=Developer ID Installer"
            echo "CHATGUARD_NOTARY_PROFILE=chatguard"
          } >> "$GITHUB_ENV"
      - run: python3 -m installers macos
      - name: Install and examine
        run: |
          sudo installer -pkg dist/macos/*.pkg -target /
          /usr/local/bin/chatguard doctor
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/macos
          if-no-files-found: error
