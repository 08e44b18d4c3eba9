"""A maze program with one mistake in it. `boardfuzz fuzz examples/wrong_16954.py` finds it."""

from collections import deque

board = [input() for _ in range(8)]
MOVES = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def is_open(second: int, row: int, column: int) -> bool:
    if not (0 <= row < 8 and 0 <= column < 8):
        return False
    return row < second or board[row - second][column] == "."


def can_escape() -> bool:
    queue = deque([(0, 7, 0)])
    seen = set(queue)
    while queue:
        second, row, column = queue.popleft()
        if second == 8:
            return True
        for down, right in MOVES:
            state = (second + 1, row + down, column + right)
            if is_open(second, *state[1:]) and is_open(*state) and state not in seen:
                seen.add(state)
                queue.append(state)
    return False


print(int(can_escape()))
