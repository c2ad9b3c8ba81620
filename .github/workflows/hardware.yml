name: Hardware

on:
  push:
    branches: [main]
    paths: ["hardware/**", "firmware/simon/wiring.py", ".github/workflows/hardware.yml"]
  pull_request:
    paths: ["hardware/**", "firmware/simon/wiring.py", ".github/workflows/hardware.yml"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian 12 has the KiCad that the hardware is checked with
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: hardware/install-tools
      - run: hardware/make check
