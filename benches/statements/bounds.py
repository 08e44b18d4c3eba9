"""Checks that a description has every bound of a statement. It shares no code with the reader.

A bound is a comparison of a name with a number or with another name, or a number after words such
as "at most". They are collected from the sections on the input and the constraints.
"""

import html
import re
from collections.abc import Iterator

NUMBER = r"-?(?:\d+(?:\.\d+)?\*)?\d+(?:\.\d+)?(?:\^\d+)?(?:[+-]\d+(?![\w^*]))?"
NAME = r"[A-Za-z]+\d?"
OPERAND = rf"(?:{NUMBER}|{NAME})"
WORDED = [
    rf"(?:exceed|exceeding|at most|more than|greater than|less than) ({NUMBER})",
    rf"between ({NUMBER}) and ({NUMBER})",
    rf"({NUMBER}) ?(?:이하|이상|미만|보다|[을를] 넘)",
]
SYMBOLS = [
    (r"(?s)<mjx-math.*?</mjx-assistive-mml>", ""),
    (r"<sup[^<>]*>", "^"),
    (r"<sub[^<>]*>(?s:.*?)</sub>", ""),
    (r"</(?:p|li)>", " ; "),
    (r"</?[a-z][a-z-]*(?: [a-z-]+=[^<>]*)?>", ""),
]
SPELLINGS = [
    (r"\\(?:leq?q?|leqslant|lt)(?![a-z])|<=|[≤≦]", "<"),
    (r"\\(?:times|cdot)(?![a-z])|[×·⋅]", "*"),
    (r"[−–]", "-"),
    (r"\\[,; !()]|\{,\}|\$", ""),
    (r"_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)", ""),
    (r"[{}|]|\blen(?=\()|\babs(?=\()", ""),
    (r"[^\S\n]+", " "),
    (r"(?<=\d)[, ] ?(?=000)|(?<=\d),(?=\d{3}\b)", ""),
    (r"(?<=\d)만", "0000"),
    (r"(?<=\d)억", "00000000"),
    (r" ?([<*^+]) ?", r"\1"),
    (r"(?<=[\w(<]) ?- ?(?=[\dA-Za-z]\b|\d)", "-"),
    (r"\((\w+)\)(?=<)|(?<=<)\((\w+)\)", r"\1\2"),
]


def plain(text: str) -> str:
    for pattern, replacement in SYMBOLS:
        text = re.sub(pattern, replacement, text)
    text = html.unescape(text)
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def key(operand: str) -> str:
    """A number's value, or a name's first letter, since a description may number its names."""
    match = re.fullmatch(r"(-?)(?:([\d.]+)\*)?([\d.]+)(?:\^(\d{1,3}))?([+-]\d+)?", operand)
    if not match:
        return operand[0].lower()
    sign, factor, base, power, offset = match.groups()
    if int(power or 1) > 200:
        return operand
    value = float(sign + (factor or "1")) * float(base) ** int(power or 1) + int(offset or 0)
    return f"{value:.15g}"


def comparisons(text: str) -> Iterator[tuple[str, str]]:
    """Each `less < more` of whole operands, whether or not the sign allows equality."""
    pair = rf"(?<![\w*^+/\\.)-])({OPERAND})(?=<({OPERAND})(?![\w*^+/(-]|\.\d))"
    for less, more in re.findall(pair, text):
        if not {less, more} & {"i", "j"} and key(less) != key(more):
            yield key(less), key(more)


def stated_part(statement: str) -> str:
    heading = r"#+ (?:Constraints|Inputs?|입력)\s|\\section\*?\{Input\}"
    parts = re.findall(rf"(?s)(?:{heading})(.*?)(?=\n##+ |\\section|```input|$)", statement)
    return plain("\n".join(parts))


def missing(statement: str, description: str) -> list[str]:
    """The statement's bounds that no line of the description states. Guessed lines do not count."""
    lines = description.partition("---")[2].splitlines()
    kept = [line for line in lines if not line.startswith("#") and "# guessed" not in line]
    held: set[tuple[str, str]] = set()
    for line in map(plain, kept):
        groups = [re.findall(OPERAND, side) for side in line.split("<")]
        for at, lesser in enumerate(groups):
            larger = [operand for group in groups[at + 1 :] for operand in group]
            held.update((key(less), key(more)) for less in lesser for more in larger)
    numbers = {key(number) for line in kept for number in re.findall(NUMBER, plain(line))}

    text = stated_part(statement)
    lost = [f"{less}<{more}" for less, more in comparisons(text) if (less, more) not in held]
    worded = (found for words in WORDED for found in re.finditer(words, text))
    lost += [found[0] for found in worded if not set(map(key, found.groups())) <= numbers]
    # A limit on an expression, such as n*m, has at least to be there.
    limits = re.findall(rf"<({NUMBER})(?![\w*^+/(-])", text)
    return lost + [f"<{limit}" for limit in limits if key(limit) not in numbers | {"0", "1"}]
