"""Python's garbage collector, in the processes that are ours to set up: the command line's, and the workers."""

import gc

_OBJECTS_A_COLLECTION = 200_000  # more than a group of texts needs. Python's 700 is several collections a text.


def collect_seldom() -> None:
    """What exists by now is never looked at again, which also keeps a fork from copying its pages."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
