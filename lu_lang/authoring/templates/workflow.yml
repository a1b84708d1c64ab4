name: Check the game
on: [push, pull_request]
permissions:
  contents: read
env:
  # Where lu is installed from: git+https://HOST/OWNER/lu_lang@TAG
  LU_SOURCE: ""
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "${LU_SOURCE:?Write the git URL of lu after LU_SOURCE in this workflow}"
      - run: lu check --strict --format github .
      - run: lu fmt --check .
