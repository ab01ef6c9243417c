# Started by hand. It has never been run: no figure in this project comes from a real Mac.
name: Real Mac

on: workflow_dispatch

permissions:
  contents: read

jobs:
  real-backend:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Start Appium on loopback
        run: |
          mkdir -p reports
          nohup npx appium --address 127.0.0.1 --port 4723 > reports/appium.log 2>&1 &
          curl --silent --show-error --fail --retry 30 --retry-delay 2 --retry-connrefused http://127.0.0.1:4723/status
      - name: Conformance
        run: node dist/harness/bin/portproof.js conform mac --backend http://127.0.0.1:4723 --out reports/mac.json --html reports/mac.html
      - name: Benchmark
        if: ${{ !cancelled() }}
        run: node dist/harness/bin/portproof.js bench mac --backend http://127.0.0.1:4723 --out reports/bench.json --html reports/bench.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: real-mac-reports
          path: reports
