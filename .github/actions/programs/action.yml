name: Programs
description: Python, Node.js and make, as the README asks for
inputs:
  python:
    description: The version of Python
    default: "3.13"
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python }}
    - uses: actions/setup-node@v5
      with:
        node-version: 22
    - if: runner.os == 'Windows'
      run: choco install make --no-progress
      shell: bash
