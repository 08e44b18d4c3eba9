"""The mistakes to plant. The programs, which are model-written, are stored correct."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    problem: int
    right: str
    wrong: str


MISTAKES = {
    # A recursive flood fill keeps Python's default limit of 1,000 calls.
    "grid-recursion": [
        Mistake(1743, "sys.setrecursionlimit(10**6)\n", ""),
        Mistake(2583, "sys.setrecursionlimit(10**6)\n", ""),
        Mistake(10026, "sys.setrecursionlimit(10**6)\n", ""),
    ],
    # So does a recursive find. Each program joins its sets by a different common rule.
    "union-find-recursion": [
        Mistake(1717, "sys.setrecursionlimit(10**6)\n", ""),
        Mistake(16562, "sys.setrecursionlimit(10**6)\n", ""),
        Mistake(20040, "sys.setrecursionlimit(10**6)\n", ""),
    ],
    # Infinity is the largest power of ten that a legal answer can exceed.
    "small-infinity": [
        Mistake(1916, "INF = 10**9", "INF = 10**7"),
        Mistake(11404, "INF = 10**9", "INF = 10**6"),
        Mistake(14284, "INF = 10**9", "INF = 10**5"),
    ],
    # An array is one short, which only a value at its upper bound shows.
    "small-array": [
        Mistake(1929, "SIZE = 1000001", "SIZE = 1000000"),
        Mistake(11726, "[0] * 1001", "[0] * 1000"),
        Mistake(15988, "SIZE = 1000001", "SIZE = 1000000"),
    ],
    # `>` for `>=`, which only two equal values of the input show.
    "equal-values": [
        Mistake(1712, "cost >= price", "cost > price"),
        Mistake(1931, "start >= last_end", "start > last_end"),
        Mistake(6198, "height >= stack", "height > stack"),
    ],
    # `>` and `>=` are confused, which only a result equal to the program's literal shows.
    "result-at-literal": [
        Mistake(2525, "minute >= 60", "minute > 60"),
        Mistake(3425, "> 10**9", ">= 10**9"),
        Mistake(17388, ">= 100", "> 100"),
    ],
    # A line that only starts with the terminator ends the input.
    "terminator-prefix": [
        Mistake(4659, r'line.rstrip("\n") == "end"', 'line.startswith("end")'),
        Mistake(10173, r'line.rstrip("\n") == "EOI"', 'line.startswith("EOI")'),
        Mistake(11365, r'line.rstrip("\n") == "END"', 'line.startswith("END")'),
    ],
}
