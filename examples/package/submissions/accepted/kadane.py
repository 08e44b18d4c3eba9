input()
best = run = -1000
for x in map(int, input().split()):
    run = max(x, run + x)
    best = max(best, run)
print(best)
