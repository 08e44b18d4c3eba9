"""Gives a program the names that LeetCode imports for it, and a way to be called."""

import builtins
import importlib
import json
import sys
import traceback
from collections.abc import Callable, Iterator

# A later module's names replace an earlier one's, and none replaces a built-in.
USUAL_MODULES = (
    "typing string re datetime collections heapq bisect copy math random itertools functools "
    "operator sys json"
)


def supply_the_usual_names() -> None:
    modules = {name: importlib.import_module(name) for name in USUAL_MODULES.split()}
    names: dict[str, object] = {}
    for module in modules.values():
        if module not in (sys, json):
            names.update((name, it) for name, it in vars(module).items() if name[0] != "_")
    for name, value in (names | modules).items():
        vars(builtins).setdefault(name, value)
    # These modules have a function of their own name, and programs use either form.
    for name in ("bisect", "copy", "random"):
        method = staticmethod(getattr(modules[name], name))
        modules[name].__class__ = type(name, (type(sys),), {"__call__": method})


def as_json(value: object) -> object:
    if isinstance(value, Iterator) or hasattr(value, "__len__"):
        return list(value)  # type: ignore[call-overload]
    return repr(value)


def call(function: Callable[..., object], works_in_place: bool) -> None:
    arguments = [json.loads(line) for line in sys.stdin]
    if hasattr(function, "__self__"):
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 550_000))
    try:
        result = function(*arguments)
    except Exception as error:
        # The first frame is this one.
        frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)
    answer = arguments[0] if works_in_place else result
    text = json.dumps(answer, separators=(",", ":"), ensure_ascii=False, default=as_json)
    print("\nboardfuzz_returns", text)


supply_the_usual_names()
vars(builtins)["boardfuzz_call"] = call
