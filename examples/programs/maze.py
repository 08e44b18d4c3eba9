"""A correct program for the maze."""

board = [input() for _ in range(8)]
MOVES = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


def wall(second: int, row: int, column: int) -> bool:
    return row >= second and board[row - second][column] == "#"


alive = {(7, 0)}
for second in range(7):
    near = {(row + down, column + right) for row, column in alive for down, right in MOVES}
    inside = {(r, c) for r, c in near if 0 <= r < 8 and 0 <= c < 8}
    alive = {(r, c) for r, c in inside if not wall(second, r, c) and not wall(second + 1, r, c)}
print(1 if alive else 0)
