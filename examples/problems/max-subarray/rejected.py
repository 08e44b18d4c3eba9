"""A wrong program to try the folder on: it allows the empty run."""

input()
best = ending_here = 0
for word in input().split():
    ending_here = max(0, ending_here + int(word))
    best = max(best, ending_here)
print(best)
