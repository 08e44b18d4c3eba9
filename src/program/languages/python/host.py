"""The warm host for Python; `program/host.rs` gives the protocol.

Each case runs in a new process with the memory of this interpreter, which never runs any of the
program itself. That memory is put back by `rewind.c` where it can be, and is otherwise a fork's.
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

REWINDING_LIBRARY = "./boardfuzz_rewind.so"
LONGEST_REQUEST = 4096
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


def rewind_for_a_case() -> "bytes | None":
    """Returns the request in the process of each case, or else None at once."""
    try:
        import ctypes

        serve_in_place = ctypes.PyDLL(REWINDING_LIBRARY).boardfuzz_serve_in_place
    except (ImportError, OSError, AttributeError):
        return None
    request = ctypes.create_string_buffer(LONGEST_REQUEST)
    if not serve_in_place(REQUESTS, REPLIES, request, LONGEST_REQUEST):
        return None
    # After a fork, Python sees to this itself.
    if "random" in sys.modules:
        sys.modules["random"].seed()
    return request.value


def fork_for_a_case() -> bytes:
    """Returns, with the request, only in the fork."""
    while True:
        request = os.read(REQUESTS, LONGEST_REQUEST)
        if not request:
            os._exit(1)
        os.lseek(0, 0, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            return request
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

    os.write(REPLIES, b"ready\n")
    request = os.path.exists(REWINDING_LIBRARY) and rewind_for_a_case() or fork_for_a_case()
    sys.argv[1:] = [word for word in request.decode().rstrip("\n").split("\t") if word]
    status = 1
    try:
        requested = 0
        try:
            exec(code, vars(program))
        except SystemExit as ending:
            if isinstance(ending.code, int):
                requested = ending.code
            elif ending.code is not None:
                raise
        shut_down(vars(program))
        status = requested
    finally:
        os._exit(status)


main()
