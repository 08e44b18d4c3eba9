"""Runs a program, and notes its call stack each time that it has computed for a while.

A handler in Python would run only once a library's call is over, on some later line.
"""

import faulthandler
import os
import runpy
import signal
import sys

SECONDS = 0.002

samples = os.open(os.environ["BOARDFUZZ_SAMPLES"], os.O_WRONLY | os.O_APPEND)
signal.signal(signal.SIGPROF, signal.SIG_IGN)
faulthandler.register(signal.SIGPROF, samples, all_threads=False)
signal.setitimer(signal.ITIMER_PROF, SECONDS, SECONDS)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
