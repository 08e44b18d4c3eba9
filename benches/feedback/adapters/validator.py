"""Exits 0 if each Kattis input validator exits 42. The layout fills in PROGRAMS."""

import io
import os
import sys

PROGRAMS: list[str] = []


def accepts(program: str, data: bytes) -> bool:
    copy = os.memfd_create("input")
    os.write(copy, data)
    os.lseek(copy, 0, os.SEEK_SET)
    if (child := os.fork()) != 0:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 42
    status: object = 1
    try:
        os.dup2(copy, 0)
        if not program.endswith(".py"):
            os.execv(program, [program])
        # A new interpreter would cost more than the rest of a small case.
        sys.stdin, sys.argv = io.TextIOWrapper(io.BytesIO(data)), [program]
        with open(program, "rb") as source:
            exec(source.read(), {"__name__": "__main__"})
    except SystemExit as end:
        status = end.code
    finally:
        os._exit(42 if status == 42 else 43)


text = sys.stdin.buffer.read()
sys.exit(0 if all(accepts(program, text) for program in PROGRAMS) else 1)
