input()
best = run = 0
for x in map(int, input().split()):
    run = max(x, run + x)
    best = max(best, run)
print(best)
