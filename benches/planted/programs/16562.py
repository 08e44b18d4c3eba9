import sys

sys.setrecursionlimit(10**6)
n, m, money = map(int, sys.stdin.readline().split())
fee = [0, *map(int, sys.stdin.readline().split())]
parent = list(range(n + 1))


def find(x: int) -> int:
    if parent[x] != x:
        parent[x] = find(parent[x])
    return parent[x]


for _ in range(m):
    a, b = map(int, sys.stdin.readline().split())
    a, b = find(a), find(b)
    if fee[a] <= fee[b]:
        parent[b] = a
    else:
        parent[a] = b

total = sum(fee[root] for root in {find(x) for x in range(1, n + 1)})
print(total if total <= money else "Oh no")
