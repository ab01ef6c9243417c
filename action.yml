name: Portproof gate
description: Run a Portproof gate, and write its result to the job summary.
branding:
  icon: shield
  color: green

inputs:
  gate:
    description: One of corpus, observe, mcp prove, conform hardwire, conform mac, bench hardwire and bench mac.
    required: true
  impl:
    description: The command of the implementation under test.
    required: false
  module:
    description: An ES module with Hardwire's export names, instead of impl.
    required: false
  start:
    description: For observe and mcp prove, the command that starts the app or server.
    required: false
  state:
    description: For observe and mcp prove, the folder of its seed data.
    required: false
  baseline:
    description: A file of known failures.
    required: false
  arguments:
    description: Further arguments, one to a line, such as corpus paths or --level=portproof. No shell reads them.
    required: false
  report-directory:
    description: Where report.json, report.html, junit.xml, summary.md and badge.svg go.
    required: false
    default: portproof-report

outputs:
  verdict:
    description: pass, fail, or error when the run could not reach a verdict.
    value: ${{ steps.gate.outputs.verdict }}

runs:
  using: composite
  steps:
    - name: Install Portproof
      shell: bash
      working-directory: ${{ github.action_path }}
      # The build needs development dependencies, whatever NODE_ENV and npm's settings say.
      run: npm ci --include=dev --include=optional --ignore-scripts && node scripts/build.mjs
    - name: Install what the gate needs
      id: packages
      shell: bash
      env:
        PORTPROOF_GATE: ${{ inputs.gate }}
      run: |
        has() { command -v "$1" >/dev/null; }
        missing=()
        shopt -s nocasematch
        if [[ $PORTPROOF_GATE =~ observe|prove ]]; then has bwrap || missing+=(bubblewrap); fi
        if [[ $PORTPROOF_GATE =~ observe ]]; then
          has "${CHROMIUM:-chromium}" || has chromium-browser || has google-chrome || missing+=(chromium)
          has "${CHROMEDRIVER:-chromedriver}" || missing+=(chromium-driver)
        fi
        # Without apt, the gate itself names what is missing.
        if ((${#missing[@]} > 0)) && has apt-get; then
          apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
          ((EUID == 0)) || apt=(sudo "${apt[@]}")
          "${apt[@]}" update
          "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
        fi
    - name: Run the gate
      id: gate
      shell: bash
      env:
        PORTPROOF_GATE: ${{ inputs.gate }}
        PORTPROOF_IMPL: ${{ inputs.impl }}
        PORTPROOF_MODULE: ${{ inputs.module }}
        PORTPROOF_START: ${{ inputs.start }}
        PORTPROOF_STATE: ${{ inputs.state }}
        PORTPROOF_BASELINE: ${{ inputs.baseline }}
        PORTPROOF_ARGUMENTS: ${{ inputs.arguments }}
        PORTPROOF_REPORTS: ${{ inputs.report-directory }}
      run: node "$GITHUB_ACTION_PATH/dist/harness/bin/action.js"
