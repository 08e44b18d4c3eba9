"""Wrong: it may use one position twice."""

count, target = map(int, input().split())
position = {int(word): index + 1 for index, word in enumerate(input().split())}
pairs = [(at, position[target - n]) for n, at in position.items() if target - n in position]
print(*pairs[0] if pairs else [-1])
