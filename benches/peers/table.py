"""Prints a Markdown table a row at a time, so that it doubles as progress."""


def print_header(label: str, *figures: str) -> None:
    print_row(label, *figures)
    print("|---|" + "---:|" * len(figures), flush=True)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
