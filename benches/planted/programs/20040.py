import sys

sys.setrecursionlimit(10**6)
n, m = map(int, sys.stdin.readline().split())
parent = list(range(n))


def find(x: int) -> int:
    if parent[x] != x:
        parent[x] = find(parent[x])
    return parent[x]


for turn in range(1, m + 1):
    a, b = map(int, sys.stdin.readline().split())
    a, b = find(a), find(b)
    if a == b:
        print(turn)
        break
    parent[b] = a
else:
    print(0)
