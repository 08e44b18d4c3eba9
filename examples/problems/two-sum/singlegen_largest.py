"""The largest input, with no pair in it."""

print(200, 2)
print(*range(801, 1001))
