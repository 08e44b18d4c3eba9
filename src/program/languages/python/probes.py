# Counts what a program does, from within its own text; `program/feedback/report.rs` gives the
# report. The program may define any name anew, so the probes use only names of this function.
def boardfuzz_start() -> None:
    import atexit
    import builtins
    import os
    import sys
    from builtins import ValueError, abs, float, int, isinstance, len, open, ord, str, type

    end_at_once = os._exit
    most_steps = 200_000
    largest = 2**63 - 1
    steps = depth = 0
    blocks = [0] * 4096
    lefts: "dict[int, object]" = {}
    # For each site and order: the count, and the two sides where they came nearest.
    comparisons: "dict[tuple[int, int], list[int]]" = {}

    def report() -> None:
        lines = ["boardfuzz_feedback %d %d %d" % (steps, most_steps, depth)]
        lines += ["%d %d" % block for block in builtins.enumerate(blocks) if block[1]]
        for (site, _), (count, left, right) in comparisons.items():
            if abs(left) <= largest >= abs(right):
                lines.append("%d %d %d %d" % (site, count, left, right))
        with open(os.environ["BOARDFUZZ_OUTPUT"], "wb") as file:
            file.write("\n".join(lines + ["end", ""]).encode())
        # What the program has yet to flush would overwrite the report.
        end_at_once(0)

    def reach(site: "int") -> None:
        nonlocal steps
        blocks[site] += 1
        steps += 1
        if steps >= most_steps:
            report()

    def enter() -> None:
        nonlocal depth
        try:
            while sys._getframe(depth):
                depth += 1
        except ValueError:
            pass

    def left(site: "int", value: "object") -> "object":
        lefts[site] = value
        return value

    def as_numbers(one: "object", other: "object") -> "tuple[int, int] | None":
        if type(one) is str and type(other) is str:
            return (ord(one), ord(other)) if len(one) == len(other) == 1 else None
        if not isinstance(one, (int, float)) or not isinstance(other, (int, float)):
            return None
        if not abs(one) < 1e15 > abs(other):
            return None
        scale = 1000 if one % 1 or other % 1 else 1
        return int(one * scale), int(other * scale)

    def right(site: "int", value: "object") -> "object":
        nonlocal steps
        one, other = lefts[site], value
        if type(one) is not int or type(other) is not int:
            numbers = as_numbers(one, other)
            if numbers is None:
                return value
            one, other = numbers
        key = site, (one > other) - (one < other)
        entry = comparisons.get(key)
        if entry is None:
            comparisons[key] = [1, one, other]
        else:
            entry[0] += 1
            if abs(one - other) < abs(entry[1] - entry[2]):
                entry[1:] = one, other
        steps += 1
        if steps >= most_steps:
            report()
        return value

    def exiting(_status: "int") -> None:
        report()

    for probe in (reach, enter, left, right):
        builtins.setattr(builtins, "boardfuzz_" + probe.__name__, probe)
    atexit.register(report)
    # The program's imports have run already, and may have taken the function.
    for names in (builtins.vars(os), builtins.globals()):
        if names.get("_exit") is end_at_once:
            names["_exit"] = exiting
    if "random" in sys.modules:
        sys.modules["random"].seed(0)


boardfuzz_start()
