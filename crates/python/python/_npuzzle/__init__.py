"""The compiled half of `npuzzle`, and its command.

It is a package of its own, so that the command starts without importing the rest.
"""

import signal
import sys

from .core import command


def main() -> int:
    """Runs the command on this process's arguments, and gives its exit code."""
    # The command handles Ctrl-C itself, by printing its best answer so far.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["npuzzle", *sys.argv[1:]])
