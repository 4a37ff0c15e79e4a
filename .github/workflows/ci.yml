# This workflow has been checked with actionlint, and has never run.
name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:
  # DSH moves even when this project does not.
  schedule:
    - cron: '17 5 * * 1'

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Test on ${{ matrix.os }}, ${{ matrix.dsh }} DSH
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
        dsh: [pinned, latest]
    env:
      REQUIRE_ELECTRON: '1'
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: npx --no install-electron

      - name: Install the latest DSH
        if: matrix.dsh == 'latest'
        run: |
          folder="$RUNNER_TEMP/latest-dsh"
          mkdir "$folder" && cd "$folder"
          echo '{ "private": true }' > package.json
          npx --yes pnpm@11 add --ignore-scripts @deepseek-ai/dsh@latest
          find . -name spawn-helper -type f -exec chmod +x {} +
          echo "TEST_DSH_FOLDER=$folder" >> "$GITHUB_ENV"

      - name: The whole suite, with real Electron
        if: runner.os != 'Windows'
        run: npm test

      # The other tests use shell scripts as stand-ins for programs, and signal process groups.
      - name: Types, and the tests of real Electron alone
        if: runner.os == 'Windows'
        run: |
          npm run types
          npm run e2e -- --project electron

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.os }}-${{ matrix.dsh }}
          path: test-results
          if-no-files-found: ignore

  installers:
    name: Installer for ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            app: /usr/bin/dsh-control-room-app
          - os: macos-15
            app: dist/mac-arm64/DSH Control Room.app/Contents/MacOS/DSH Control Room
          - os: windows-2025
            app: dist/win-unpacked/DSH Control Room.exe
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          # The deb must get by on its own AppArmor profile.
          allow-user-namespaces: 'false'

      - name: Build
        run: npx --yes electron-builder@26.18.1 --publish never "-c.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          # The signature is ad hoc, so a pull request has no secret to reach.
          CSC_FOR_PULL_REQUEST: 'true'

      - name: Install the deb
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes ./dist/*.deb

      - name: Self-test of the packaged app
        timeout-minutes: 3
        run: |
          "$APP" --self-test | tee "$RUNNER_TEMP/verdict"
          grep --quiet '"passed":true' "$RUNNER_TEMP/verdict"
        env:
          APP: ${{ matrix.app }}

      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error
