name: gate
description: Scan the commits of a push or pull request for secrets and confidential terms.
inputs:
  terms:
    description: Blocked terms, one a line. Pass a secret.
    default: ""
  visibility:
    description: Which rules apply. One of auto, public or private.
    default: auto
  sarif:
    description: Where to write the SARIF report.
    default: gate.sarif
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.15"
        update-environment: false
    - name: Install gate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # -I keeps the checkout's own files off the import path.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/gate"
        "$RUNNER_TEMP/gate/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Scan
      shell: bash
      env:
        GATE_TERMS: ${{ inputs.terms }}
        VISIBILITY: ${{ inputs.visibility }}
        SARIF: ${{ inputs.sarif }}
      run: |
        "$RUNNER_TEMP/gate/bin/gate" ci --visibility="$VISIBILITY" --sarif="$SARIF"
