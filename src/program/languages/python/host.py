"""The warm host for Python; `program/host.rs` gives the protocol.

Each case runs in a fork of this interpreter, which never runs any of the program itself.
"""

import atexit
import builtins
import gc
import os
import resource  # noqa: F401 (or `os.wait4` would load it between the first case and the second)
import sys

# Importing these has no effect that a case could see, and costs more than most cases do.
PRELOADABLE = """array bisect collections copy dataclasses decimal enum fractions functools heapq
itertools math operator pprint queue random re string threading typing""".split()

PEAK_PER_KIB = 1024 if sys.platform == "darwin" else 1

REQUESTS = os.open(os.environ["BOARDFUZZ_REQUESTS"], os.O_RDONLY)
REPLIES = os.open(os.environ["BOARDFUZZ_REPLIES"], os.O_WRONLY)


def shut_down(namespace: "dict[str, object]") -> None:
    """The steps of a real shutdown that can print, in their order. The rest is slow and silent."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    # A file that the program opened and never closed is flushed when it is dropped.
    namespace.clear()


def fork_for_a_case() -> "list[str]":
    """Returns, with the arguments of the case, only in the fork."""
    os.write(REPLIES, b"ready\n")
    while True:
        request = os.read(REQUESTS, 4096)
        if not request:
            os._exit(1)
        os.lseek(0, 0, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            return [word for word in request.decode().rstrip("\n").split("\t") if word]
        _, status, usage = os.wait4(child, 0)
        peak, seconds = usage.ru_maxrss // PEAK_PER_KIB, usage.ru_utime + usage.ru_stime
        os.write(REPLIES, b"%d %d %d\n" % (status, peak, seconds * 1e6))


def main() -> None:
    script = os.path.abspath(sys.argv[1])
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    for name in set(PRELOADABLE).intersection(code.co_names):
        __import__(name)
    program = type(sys)("__main__")
    vars(program).update(__file__=script, __builtins__=builtins)
    sys.modules.update(boardfuzz_host=sys.modules["__main__"], __main__=program)
    sys.argv[:] = sys.argv[1:2]
    if hasattr(gc, "freeze"):
        # Otherwise every fork's collector would touch, and so copy, all of the host's objects.
        gc.freeze()

    sys.argv[1:] = fork_for_a_case()
    status = 1
    try:
        requested = 0
        try:
            exec(code, vars(program))
        except SystemExit as request:
            if isinstance(request.code, int):
                requested = request.code
            elif request.code is not None:
                raise
        shut_down(vars(program))
        status = requested
    finally:
        os._exit(status)


main()
