name: balance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gates:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
        if: hashFiles('package-lock.json') != ''
      - name: Check the game
        run: npx --yes --package autoplay-harness@VERSION autoplay check experiment.yaml
      # Exits 1 if a gate fails, and 3 if one is still undecided after max_seeds.
      - name: Judge the gates
        run: npx --yes --package autoplay-harness@VERSION autoplay run experiment.yaml --report balance.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: balance-report
          path: balance.html
