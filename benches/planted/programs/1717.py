import sys

sys.setrecursionlimit(10**6)
n, m = map(int, sys.stdin.readline().split())
parent = list(range(n + 1))


def find(x: int) -> int:
    if parent[x] != x:
        parent[x] = find(parent[x])
    return parent[x]


for _ in range(m):
    operation, a, b = map(int, sys.stdin.readline().split())
    a, b = find(a), find(b)
    if operation == 0:
        parent[max(a, b)] = min(a, b)
    else:
        print("YES" if a == b else "NO")
