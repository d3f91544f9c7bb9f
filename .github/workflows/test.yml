name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Linux, make ${{ matrix.target }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [test-all, test-windows, dist]
    # Debian has Chromium and Wine as plain packages. The tests make namespaces, which takes privileges.
    container:
      image: buildpack-deps:bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: make setup ${{ matrix.target }}

  native:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --ignore-scripts && node scripts/build.mjs
      - if: runner.os == 'macOS'
        run: npm ci --ignore-scripts --prefix e2e
      - name: Go tests
        # A runner is thrown away, and has no conversation to be kept from.
        env:
          APONTA_SEALED: "1"
        run: go test ./...
      - run: node scripts/dist.mjs --host
      - uses: actions/setup-node@v5
        with:
          node-version: "20.19"
      - name: Install the tarball in a new app, on the oldest Node
        run: |
          cp -R examples/vite-react "$RUNNER_TEMP/app"
          cp release/*.tgz "$RUNNER_TEMP/app"
          cd "$RUNNER_TEMP/app"
          rm vite.config.ts
          npm install --save-dev ./*.tgz
          npx --no aponta init --yes
          grep aponta/vite vite.config.mjs
          npx --no aponta agents --json
          npx --no aponta stop
