board = [x for _ in range(5) for x in map(int, input().split())]
called = [x for _ in range(5) for x in map(int, input().split())]
marked = [False] * 25
for turn, number in enumerate(called, 1):
    marked[board.index(number)] = True
    # Three lines take 5 + 4 + 4 numbers.
    if turn < 13:
        continue
    lines = all(marked[::6]) + all(marked[4:21:4])
    for i in range(5):
        lines += all(marked[5 * i : 5 * i + 5]) + all(marked[i::5])
    if lines >= 3:
        print(turn)
        break
