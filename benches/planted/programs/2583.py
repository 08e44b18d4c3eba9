import sys

sys.setrecursionlimit(10**6)
m, n, k = map(int, input().split())
free = [[True] * n for _ in range(m)]
for _ in range(k):
    x1, y1, x2, y2 = map(int, input().split())
    for y in range(y1, y2):
        free[y][x1:x2] = [False] * (x2 - x1)


def fill(y: int, x: int) -> int:
    free[y][x] = False
    area = 1
    for r, c in (y, x + 1), (y, x - 1), (y + 1, x), (y - 1, x):
        if 0 <= r < m and 0 <= c < n and free[r][c]:
            area += fill(r, c)
    return area


areas = [fill(y, x) for y in range(m) for x in range(n) if free[y][x]]
print(len(areas))
print(*sorted(areas))
