name: Portproof gate
description: Run a Portproof corpus, conformance or benchmark gate, and write its result to the job summary.
branding:
  icon: shield
  color: green

inputs:
  gate:
    description: One of corpus, conform hardwire, conform mac, bench hardwire and bench mac.
    required: true
  impl:
    description: The command of the implementation under test.
    required: false
  module:
    description: An ES module with Hardwire's export names, instead of impl.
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
      run: npm ci
    - name: Run the gate
      id: gate
      shell: bash
      env:
        PORTPROOF_GATE: ${{ inputs.gate }}
        PORTPROOF_IMPL: ${{ inputs.impl }}
        PORTPROOF_MODULE: ${{ inputs.module }}
        PORTPROOF_BASELINE: ${{ inputs.baseline }}
        PORTPROOF_ARGUMENTS: ${{ inputs.arguments }}
        PORTPROOF_REPORTS: ${{ inputs.report-directory }}
      run: node "$GITHUB_ACTION_PATH/dist/harness/bin/action.js"
