import sys

m, n = map(int, sys.stdin.readline().split())
height = [list(map(int, sys.stdin.readline().split())) for _ in range(m)]
memo = [[-1] * n for _ in range(m)]


def ways(r: int, c: int) -> int:
    if r == m - 1 and c == n - 1:
        return 1
    if memo[r][c] < 0:
        memo[r][c] = 0
        for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if 0 <= y < m and 0 <= x < n and height[y][x] < height[r][c]:
                memo[r][c] += ways(y, x)
    return memo[r][c]


print(ways(0, 0))
