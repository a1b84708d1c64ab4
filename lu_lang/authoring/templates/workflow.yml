name: Check the game
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Set the repository variable LU_SOURCE to lu's git URL: git+https://HOST/OWNER/lu_lang@TAG
      - run: pip install "${LU_SOURCE:?Set the repository variable LU_SOURCE to the git URL of lu}"
        env:
          LU_SOURCE: ${{ vars.LU_SOURCE }}
      - run: lu check --strict --format github .
      - run: lu fmt --check .
