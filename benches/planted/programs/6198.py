import sys

stack: list[int] = []
total = 0
for _ in range(int(sys.stdin.readline())):
    height = int(sys.stdin.readline())
    while stack and height >= stack[-1]:
        stack.pop()
    total += len(stack)
    stack.append(height)
print(total)
