"""The warm host for Python; `program/host.rs` gives the protocol.

Cases run in forks of this interpreter, which never runs any of the program itself. A fork goes on
to the next case only while the program is seen to have left nothing behind.
"""

import atexit
import builtins
import gc
import os
import resource
import sys
from types import CodeType

# Importing these has no effect that a case could see, and costs more than most cases do.
PRELOADABLE = """array bisect collections copy dataclasses decimal enum fractions functools heapq
itertools math operator pprint queue random re string threading typing""".split()

# What a program changes through these shows in their attributes, or is put back.
TRANSPARENT = {"builtins", "sys", *PRELOADABLE} - {"decimal", "threading"}

# Each has a `get` and a `set` in `sys`.
SETTINGS = ["recursionlimit", "int_max_str_digits", "switchinterval", "trace", "profile"]

# The peak never falls, so a larger one would be charged to later cases.
LARGEST_GROWTH_KIB = 8 << 10

HEAP_TYPE = 1 << 9

REQUESTS = os.open(os.environ["BOARDFUZZ_REQUESTS"], os.O_RDONLY)
REPLIES = os.open(os.environ["BOARDFUZZ_REPLIES"], os.O_WRONLY)


def next_arguments() -> "list[str]":
    request = os.read(REQUESTS, 4096)
    if not request:
        os._exit(1)
    os.lseek(0, 0, os.SEEK_SET)
    return [word for word in request.decode().rstrip("\n").split("\t") if word]


def peak_and_time(usage: resource.struct_rusage) -> "tuple[int, float]":
    peak = usage.ru_maxrss >> 10 if sys.platform == "darwin" else usage.ru_maxrss
    return peak, usage.ru_utime + usage.ru_stime


def reply(status: int, peak: int, seconds: float) -> None:
    os.write(REPLIES, b"%d %d %d\n" % (status, peak, seconds * 1e6))


class Baseline:
    """The interpreter as a case should find it."""

    def __init__(self, namespace: "dict[str, object]") -> None:
        self.namespace, self.names = namespace, dict(namespace)
        self.descriptors = [os.dup(0), os.dup(1)]
        self.codecs = [(stream.encoding, stream.errors) for stream in (sys.stdin, sys.stdout)]
        self.settings = [
            (getattr(sys, "set" + name), getattr(sys, "get" + name)())
            for name in SETTINGS
            if hasattr(sys, "get" + name)
        ]
        # Only CPython closes a file as soon as it is dropped.
        self.can_be_restored = sys.implementation.name == "cpython"
        self.real_import = builtins.__import__
        vars(builtins)["__import__"] = self.watch_import
        self.remember_modules()

    def watch_import(self, name: str, *rest: "list[str]", **named: "list[str]") -> object:
        self.can_be_restored &= name in TRANSPARENT
        return self.real_import(name, *rest, **named)  # type: ignore[arg-type]

    def remember_modules(self) -> None:
        streams = self.swap_streams(None, None)
        self.tables: "list[tuple[object, object]]" = []
        for module in TRANSPARENT.intersection(sys.modules):
            attributes = vars(sys.modules[module])
            self.tables.append((attributes, attributes.copy()))
            for name, value in attributes.items():
                # Private ones are caches. Built-in types cannot be changed.
                is_class = isinstance(value, type) and value.__flags__ & HEAP_TYPE
                table = vars(value) if is_class else value
                if (is_class or type(value) in (list, dict, set)) and not name.startswith("_"):
                    self.tables.append((table, table.copy()))
        self.swap_streams(*streams)

    @staticmethod
    def swap_streams(stdin: object, stdout: object) -> "tuple[object, object]":
        earlier = sys.stdin, sys.stdout
        vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
        return earlier

    def restore(self) -> bool:
        """Says whether that could be done."""
        if not self.can_be_restored:
            return False
        self.swap_streams(None, None)
        gc.collect()
        sys.argv[1:] = []
        if any(table != copy for table, copy in self.tables):
            return False
        for put_back, value in self.settings:
            put_back(value)
        streams = []
        for number, mode in enumerate("rw"):
            # `open(0)` has closed it.
            os.dup2(self.descriptors[number], number)
            streams.append(open(number, mode, -1, *self.codecs[number], "\n", False))
        self.swap_streams(*streams)
        self.namespace.update(self.names)
        if "random" in sys.modules:
            sys.modules["random"].seed()
        return True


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
        arguments = next_arguments()
        child = os.fork()
        if child == 0:
            return arguments
        _, status, usage = os.wait4(child, 0)
        reply(status, *peak_and_time(usage))


def run_cases(code: CodeType, baseline: Baseline) -> bool:
    """Says whether the last one succeeded. The host answers for it, once this fork has ended."""
    first_peak, started = peak_and_time(resource.getrusage(resource.RUSAGE_SELF))
    while True:
        try:
            exec(code, baseline.namespace)
            succeeded = True
        except SystemExit as request:
            succeeded = request.code is None or isinstance(request.code, int) and request.code == 0
        shut_down(baseline.namespace)
        peak, now = peak_and_time(resource.getrusage(resource.RUSAGE_SELF))
        if not succeeded or peak > first_peak + LARGEST_GROWTH_KIB or not baseline.restore():
            return succeeded
        reply(0, peak, now - started)
        started = now
        sys.argv[1:] = next_arguments()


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
    baseline = Baseline(vars(program))
    if hasattr(gc, "freeze"):
        # Or every fork's collector would touch, and so copy, all of the host's objects.
        gc.freeze()

    sys.argv[1:] = fork_for_a_case()
    status = 1
    try:
        status = 0 if run_cases(code, baseline) else 1
    finally:
        os._exit(status)


main()
