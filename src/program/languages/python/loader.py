"""Runs the source in the file that its argument names, as the main program."""


def boardfuzz_mark(statement: int, marked: "set[int]" = set()) -> None:  # noqa: B006
    if statement not in marked:
        marked.add(statement)
        __import__("os").write(2, b"\nboardfuzz_mark %d\n" % statement)


with open(__import__("sys").argv.pop(), encoding="utf-8") as boardfuzz_file:
    boardfuzz_code = compile(boardfuzz_file.read(), __file__, "exec")
exec(boardfuzz_code)
