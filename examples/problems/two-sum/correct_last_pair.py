"""Also right, but it prefers other pairs than the reference does, so a checker must judge it."""

count, target = map(int, input().split())
numbers = [int(word) for word in input().split()]
pairs = [(i, j) for i in range(count) for j in range(i) if numbers[i] + numbers[j] == target]
print(f"{pairs[-1][0] + 1} {pairs[-1][1] + 1}" if pairs else -1)
