from collections import deque

board = deque(input() for _ in range(8))
moves = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
queue = deque([(7, 0)])
for _second in range(8):
    visited = set()
    for _ in range(len(queue)):
        y, x = queue.popleft()
        if board[y][x] == "#":
            continue
        for dy, dx in moves:
            ny, nx = y + dy, x + dx
            if 0 <= ny < 8 and 0 <= nx < 8 and board[ny][nx] == "." and (ny, nx) not in visited:
                visited.add((ny, nx))
                queue.append((ny, nx))
    board.pop()
    board.appendleft("........")
print(1 if queue else 0)
