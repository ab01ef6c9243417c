name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Install the sandbox and the databases
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap mariadb-client-core mariadb-server-core postgresql sqlite3
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Use the runner's Chrome
        run: |
          echo "CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
          echo "CHROMEDRIVER=$CHROMEWEBDRIVER/chromedriver" >> "$GITHUB_ENV"
      - run: npm ci
      - run: npm run check
      - run: npm run check:package -- --git
      - run: npm run test:browser
      - run: npm run prove:servers
      - run: npm run prove:servers -- mac
      - run: npm run test:slow

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: ./
        with:
          gate: corpus
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: corpus-report
          path: portproof-report
