name: Benchmark gate

on:
  pull_request:
  workflow_dispatch:
    inputs:
      revision:
        description: The revision to compare with
        default: HEAD^

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: ./.github/actions/toolchain

      - name: Compare with the base
        env:
          # A pull request is checked out as a merge, whose first parent is the target branch.
          REVISION: ${{ inputs.revision || 'HEAD^' }}
        run: |
          status=0
          ./dev gate "$REVISION" --markdown "$GITHUB_STEP_SUMMARY" --junit gate.xml --json gate.json || status=$?
          if [ "$status" -eq 3 ]; then
            echo "::warning::Some benchmarks were too noisy to judge. See the job summary."
            exit 0
          fi
          exit "$status"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gate-reports
          path: |
            gate.xml
            gate.json
