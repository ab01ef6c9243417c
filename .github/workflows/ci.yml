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
    timeout-minutes: 30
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
      - run: npm ci
      - run: npm run check
      - run: npm run check:package
      - name: Browser tests, with the runner's Chrome
        run: CHROMIUM="$(command -v google-chrome)" CHROMEDRIVER="$CHROMEWEBDRIVER/chromedriver" npm run test:browser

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
