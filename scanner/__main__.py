"""`python -m scanner` is the `shadescan` command."""

from scanner.cli import main

if __name__ == "__main__":
    main()
