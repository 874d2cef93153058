name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      # The compile errors in conformance/ui are recorded with this compiler.
      - run: rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
