import sys

sys.setrecursionlimit(10**6)
n, m, k = map(int, sys.stdin.readline().split())
food = [[False] * (m + 2) for _ in range(n + 2)]
for _ in range(k):
    r, c = map(int, sys.stdin.readline().split())
    food[r][c] = True


def clear(r: int, c: int) -> int:
    food[r][c] = False
    size = 1
    for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if food[y][x]:
            size += clear(y, x)
    return size


best = 0
for r in range(1, n + 1):
    for c in range(1, m + 1):
        if food[r][c]:
            best = max(best, clear(r, c))
print(best)
