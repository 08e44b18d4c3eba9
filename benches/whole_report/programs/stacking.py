n, k = map(int, input().split())
colour = [list(map(int, input().split())) for _ in range(n)]
pieces = [[value - 1 for value in map(int, input().split())] for _ in range(k)]
piles: list[list[list[int]]] = [[[] for _ in range(n)] for _ in range(n)]
dy, dx = [0, 0, -1, 1], [1, -1, 0, 0]
for number, (row, column, _) in enumerate(pieces):
    piles[row][column].append(number)


def is_blue(y: int, x: int) -> bool:
    return not (0 <= y < n and 0 <= x < n) or colour[y][x] == 2


def play() -> int:
    turn = 0
    while turn < 1000:
        turn += 1
        for i in range(k):
            y, x, d = pieces[i]
            if is_blue(y + dy[d], x + dx[d]):
                d = pieces[i][2] = d ^ 1
            ny, nx = y + dy[d], x + dx[d]
            if is_blue(ny, nx):
                continue
            at = piles[y][x].index(i)
            load = piles[y][x][at:]
            piles[y][x] = piles[y][x][:at]
            if colour[ny][nx] == 1:
                load.reverse()
            for piece in load:
                pieces[piece][0], pieces[piece][1] = ny, nx
            piles[ny][nx] += load
            if len(piles[ny][nx]) >= 4:
                return turn
    return -1


print(play())
