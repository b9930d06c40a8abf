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
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Install
        run: if [ -f package-lock.json ]; then npm ci; else npm install; fi
      - name: Check the game
        run: npx --no-install autoplay check experiment.yaml
      # Exits 1 if a gate fails, and 3 if one is still undecided after max_seeds.
      # A pull request is compared with the branch that it would join (HEAD^), and a push with itself.
      - name: Judge the gates
        run: npx --no-install autoplay run experiment.yaml --against "HEAD${GITHUB_BASE_REF:+^}" --blame --report balance.html
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: balance-report
          path: balance.html
