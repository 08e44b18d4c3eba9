"""The warm host for Python; `program/host.rs` gives the protocol.

Each case runs in a fork of this interpreter, which never runs any of the program itself.
"""

import atexit
import gc
import os
import sys

# Importing these has no effect that a case could see, and costs more than most cases do.
PRELOADABLE = """array bisect collections copy dataclasses decimal enum fractions functools heapq
itertools math operator pprint queue random re string threading typing""".split()


def serve() -> "list[str]":
    """Returns, with the arguments of one case, only in the child that is to run it."""
    requests = os.open(os.environ["BOARDFUZZ_REQUESTS"], os.O_RDONLY)
    replies = os.open(os.environ["BOARDFUZZ_REPLIES"], os.O_WRONLY)
    os.write(replies, b"ready\n")
    while request := os.read(requests, 4096):
        os.lseek(0, 0, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            os.close(requests)
            os.close(replies)
            return [word for word in request.decode().rstrip("\n").split("\t") if word]
        _, status, usage = os.wait4(child, 0)
        peak = usage.ru_maxrss >> 10 if sys.platform == "darwin" else usage.ru_maxrss
        microseconds = (usage.ru_utime + usage.ru_stime) * 1e6
        os.write(replies, b"%d %d %d\n" % (status, peak, microseconds))
    sys.exit(1)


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


def main() -> None:
    script = os.path.abspath(sys.argv[1])
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    for name in set(PRELOADABLE).intersection(code.co_names):
        __import__(name)
    program = type(sys)("__main__")
    program.__file__ = script
    namespace = vars(program)
    namespace["__builtins__"] = sys.modules["builtins"]
    host = sys.modules["__main__"]
    sys.modules.update(__main__=program, boardfuzz_host=host)
    if hasattr(gc, "freeze"):
        # Or every child's collector would touch, and so copy, all of the host's objects.
        gc.freeze()

    sys.argv[:] = [sys.argv[1], *serve()]
    status = 1
    try:
        try:
            exec(code, namespace)
            succeeded = True
        except SystemExit as request:
            succeeded = request.code in (None, 0)
        shut_down(namespace)
        status = 0 if succeeded else 1
    finally:
        os._exit(status)


main()
