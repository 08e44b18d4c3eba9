"""Runs a Kattis output validator as a testlib checker. The layout fills in PROGRAMS."""

import os
import sys

PROGRAMS: list[str] = []

(program,) = PROGRAMS
case, output, answer = sys.argv[1:4]
os.makedirs("feedback", exist_ok=True)
redirect = (os.POSIX_SPAWN_OPEN, 0, output, os.O_RDONLY, 0)
arguments = [program, case, answer, "feedback/"]
child = os.posix_spawn(program, arguments, os.environ, file_actions=[redirect])
status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
sys.exit({42: 0, 43: 1}.get(status, 3))
