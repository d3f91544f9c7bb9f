# The agents' interfaces change from month to month. This runs the conformance suite against each one's latest release.
name: latest agents

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  conformance:
    name: ${{ matrix.package }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { package: "@anthropic-ai/claude-code", folder: e2e, tests: claude.test.mjs }
          - { package: "@openai/codex", folder: e2e, tests: codex-conformance.full.test.mjs }
          - { package: opencode-ai, folder: e2e, tests: opencode-conformance.full.test.mjs }
          - { package: "@opencode/cli", folder: e2e/agents, tests: opencode2-conformance.full.test.mjs }
          - { package: "@kilocode/cli", folder: e2e/agents, tests: kilo-conformance.full.test.mjs }
          - { package: "@earendil-works/pi-coding-agent", folder: e2e/agents, tests: pi-conformance.full.test.mjs }
          - { package: "@github/copilot", folder: e2e/agents, tests: copilot-conformance.full.test.mjs }
    # The tests make namespaces, which takes privileges.
    container:
      image: buildpack-deps:bookworm
      options: --privileged
    env:
      PACKAGE: ${{ matrix.package }}
      FOLDER: ${{ matrix.folder }}
      TESTS: ${{ matrix.tests }}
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
      - name: Pin the latest release
        run: |
          cd "$FOLDER"
          npm install --save-dev --save-exact --package-lock-only "$PACKAGE@latest"
          grep -o "\"$PACKAGE\": *\"[^\"]*\"" package.json
      - run: make test-agents AGENT_TESTS="e2e/agents/$TESTS"
