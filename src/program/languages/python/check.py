"""Compiles a program, and prints whether the interpreter is PyPy and its real path."""

import sys

ONLY_IN_PYTHON_2 = {"raw_input", "xrange", "unicode", "unichr", "basestring", "long"}
# A program that looks at these is written for both versions.
TESTS_OF_THE_VERSION = {"NameError", "version_info"}


def names_of_python_2(program: object) -> "set[str]":
    """Those that the program uses and never defines."""
    import dis

    used, defined, codes = set(), set(), [program]
    while codes:
        for step in dis.get_instructions(codes.pop()):  # type: ignore[arg-type]
            if hasattr(step.argval, "co_code"):
                codes.append(step.argval)
            elif step.opcode in dis.hasname and step.argval in TESTS_OF_THE_VERSION:
                return set()
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                used.add(step.argval)
            elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                defined.add(step.argval)
    return (used - defined) & ONLY_IN_PYTHON_2


try:
    with open(sys.argv[1], "rb") as source:
        compiled = compile(source.read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    import traceback

    sys.exit("".join(traceback.format_exception_only(type(error), error)))
if "may-be-python-2" in sys.argv[2:] and names_of_python_2(compiled):
    sys.exit(min(names_of_python_2(compiled)) + " needs Python 2; name that with --python2")
print("__pypy__" in sys.builtin_module_names, sys.executable or "")
