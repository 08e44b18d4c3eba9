import sys

INF = 10**9
n = int(sys.stdin.readline())
m = int(sys.stdin.readline())
cost = [[0 if i == j else INF for j in range(n)] for i in range(n)]
for _ in range(m):
    a, b, c = map(int, sys.stdin.readline().split())
    cost[a - 1][b - 1] = min(cost[a - 1][b - 1], c)

for k in range(n):
    for row in cost:
        for j in range(n):
            if row[k] + cost[k][j] < row[j]:
                row[j] = row[k] + cost[k][j]

for row in cost:
    print(*[0 if c == INF else c for c in row])
