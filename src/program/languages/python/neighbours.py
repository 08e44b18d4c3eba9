"""Lets the program's copy import what lies beside the user's own file, in `BOARDFUZZ_NEIGHBOURS`.

Python loads it as `sitecustomize`, so it is no part of the program's stack.
"""

import os
import sys

sys.path[:] = [path for path in sys.path if os.path.basename(path) != "boardfuzz_site"]

# The installation may have its own `sitecustomize`, which this file has hidden.
this = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError:
    sys.modules[__name__] = this

# The folder goes after the standard library, so that a stray `random.py` cannot replace a module.
if "BOARDFUZZ_NEIGHBOURS" in os.environ:
    installed = (at for at, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), os.environ["BOARDFUZZ_NEIGHBOURS"])
