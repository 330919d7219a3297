"""Which build this is: compiled by mypyc, or the same source interpreted."""

from tiltdodge.core import game

VERSION = "0.2.0"
COMPILED = not str(game.__file__).endswith(".py")
SLOW_BUILD = (
    "This is the slow, interpreted build. The results are the same; "
    "reinstall with a C compiler present for a much faster simulator."
)
