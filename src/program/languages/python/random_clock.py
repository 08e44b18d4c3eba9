"""Runs a generator with its clock set ahead at random, so that runs in one second still differ."""

import os
import runpy
import sys
import time

real_time = time.time
offset = int.from_bytes(os.urandom(3), "big")
time.time = lambda: real_time() + offset
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
