"""`python -m npuzzle` is the `npuzzle` command."""

import sys

from _npuzzle import main

if __name__ == "__main__":
    sys.exit(main())
