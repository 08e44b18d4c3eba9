import sys

sys.setrecursionlimit(10**6)
n = int(input())
picture = [input() for _ in range(n)]


def erase(grid: list[list[str]], r: int, c: int) -> None:
    colour = grid[r][c]
    grid[r][c] = "."
    for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= y < n and 0 <= x < n and grid[y][x] == colour:
            erase(grid, y, x)


def regions(rows: list[str]) -> int:
    grid = [list(row) for row in rows]
    count = 0
    for r in range(n):
        for c in range(n):
            if grid[r][c] != ".":
                erase(grid, r, c)
                count += 1
    return count


print(regions(picture), regions([row.replace("G", "R") for row in picture]))
