"""Reads from a validator's text which of its variables are sizes, without asking boardfuzz."""

import re
from dataclasses import dataclass

NUMBER = re.compile(r'(?:(\w+)\s*=[^;=]*?)?inf\.read(?:Int|Long)\(([^;]*?),\s*"([^"]*)"\s*\)')
WORD = re.compile(
    r'(?:(\w+)\s*=\s*)?inf\.read(?:Token|Line)\(\s*"\[[^"]*\]\{\d+,\s*\d+\}"\s*,\s*"([^"]*)"'
)
ENDLESS_LOOP = re.compile(r"while\s*\(\s*(true|1|!\s*inf\.)|for\s*\([^;]*;\s*;")
OPEN_WORD = re.compile(r'read(Token|Line)\(\s*(\)|[^"\s]|"[^"]*([\])][+*]|\{\d+,\s*\d+\}))')


@dataclass(frozen=True)
class Sizes:
    names: list[str]
    # It has no sizes, no loop that a sentinel ends, and no word of varying length.
    is_fixed: bool


def bare(name: str) -> str:
    """Without subscripts and punctuation, which a description drops from a validator's names."""
    return re.sub(r"\[.*\]|_\{?[ijk,]{1,3}(?![A-Za-z0-9])|[\W_]", "", name)


def loop_bodies(code: str, variable: str) -> list[str]:
    """Of the loops whose header names the variable."""
    bodies = []
    for header in re.finditer(rf"\b(for|while)\s*\([^{{\n]*\b{variable}\b[^{{\n]*\)\s*", code):
        end, depth = header.end(), 0
        while end < len(code):
            depth += {"{": 1, "}": -1}.get(code[end], 0)
            end += 1
            if depth <= 0 and code[end - 1] in ";}":
                break
        bodies.append(code[header.end() : end])
    return bodies


def is_length(code: str, variable: str) -> bool:
    length = r"\.(size|length)\(\)\)*\s*==\s*(\([\w ]+\)\s*|\w+<[\w ]+>\()?"
    as_count = rf"read(Ints|Longs|Tokens)\([^,]*\b{variable}\b"
    in_pattern = rf"(to_string|vtos|toString)\({variable}\)\s*\+\s*\"}}|{{%d}}\",\s*{variable}\b"
    return bool(re.search(rf"{length}{variable}\b|{as_count}|{in_pattern}", code))


def counts_input(code: str, variable: str) -> bool:
    bodies = "".join(loop_bodies(code, variable))
    return bool(re.search(r"\bread|inf\.", bodies)) or is_length(code, variable)


def read_sizes(source: str) -> Sizes:
    code = re.sub(r"//.*", "", source)
    numbers = list(NUMBER.finditer(code))
    variables = {found[1] for found in numbers if found[1]}
    names = []
    for found in numbers:
        variable, bounds, name = found.groups()
        # A bound that follows from another value is reached in small cases too.
        is_relative = variables & set(re.findall(r"\w+", bounds.split(",", 1)[-1]))
        if variable and not is_relative and counts_input(code, variable):
            names.append(name)
    names += [f"len({found[2]})" for found in WORD.finditer(code)]
    if len(names) > 1 and re.fullmatch(r"(?i)t|tc|.*(test|case).*", names[0]):
        del names[0]
    names = list(dict.fromkeys(names))
    has_loop = any(counts_input(code, variable) for variable in variables)
    varies = has_loop or ENDLESS_LOOP.search(code) or OPEN_WORD.search(code)
    return Sizes(names, is_fixed=not names and not varies)
