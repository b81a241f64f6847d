"""Words on letter grids: Word Search I and II, Boggle and its relatives, straight-line puzzles."""

import lazy_loader

# __init__.pyi lists the public names. A module is imported when one of its names is first used, so
# that no command pays for the others.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
