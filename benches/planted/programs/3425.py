def calculate(name: str, a: int, b: int) -> int:
    if name == "ADD":
        return a + b
    if name == "SUB":
        return a - b
    if name == "MUL":
        return a * b
    quotient = abs(a) // abs(b)
    if (a < 0) != (b < 0):
        quotient = -quotient
    return quotient if name == "DIV" else a - quotient * b


def run(program: list[str], value: int) -> int | str:
    stack = [value]
    for command in program:
        if command.startswith("NUM"):
            stack.append(int(command[4:]))
        elif command == "POP":
            stack.pop()
        elif command == "INV":
            stack[-1] = -stack[-1]
        elif command == "DUP":
            stack.append(stack[-1])
        elif command == "SWP":
            stack[-1], stack[-2] = stack[-2], stack[-1]
        else:
            b = stack.pop()
            result = calculate(command, stack.pop(), b)
            if abs(result) > 10**9:
                return "ERROR"
            stack.append(result)
    return stack[0] if len(stack) == 1 else "ERROR"


while (line := input()) != "QUIT":
    program = []
    while line != "END":
        program.append(line)
        line = input()
    for _ in range(int(input())):
        try:
            print(run(program, int(input())))
        except (IndexError, ZeroDivisionError):
            print("ERROR")
    input()
    print()
