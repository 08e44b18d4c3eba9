import heapq
import sys

INF = 10**9
n, m = map(int, sys.stdin.readline().split())
edges: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b, c = map(int, sys.stdin.readline().split())
    edges[a].append((b, c))
    edges[b].append((a, c))
start, goal = map(int, sys.stdin.readline().split())

cost = [INF] * (n + 1)
cost[start] = 0
heap = [(0, start)]
while heap:
    spent, a = heapq.heappop(heap)
    if spent > cost[a]:
        continue
    for b, c in edges[a]:
        if spent + c < cost[b]:
            cost[b] = spent + c
            heapq.heappush(heap, (cost[b], b))
print(cost[goal])
