name: zeddy test
description: Runs ZX81 scenarios with zeddy, and leaves zeddy on the path
inputs:
  path:
    description: The scenario file, or the folder to search for them. If it is empty, zeddy is only installed
    default: .
  junit:
    description: Where to write the results as JUnit XML
    default: ""
  coverage:
    description: Where to write the coverage as LCOV
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      env:
        REPOSITORY: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/.github/install.sh"
    - if: inputs.path != ''
      shell: bash
      env:
        SCENARIOS: ${{ inputs.path }}
        JUNIT: ${{ inputs.junit }}
        COVERAGE: ${{ inputs.coverage }}
      run: zeddy test ${JUNIT:+"--junit=$JUNIT"} ${COVERAGE:+"--coverage=$COVERAGE"} -- "$SCENARIOS"
