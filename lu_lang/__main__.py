"""`python -m lu_lang` is `lu`."""

from lu_lang.cli.app import main

if __name__ == "__main__":
    main()
