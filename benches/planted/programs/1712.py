fixed, cost, price = map(int, input().split())
if cost >= price:
    print(-1)
else:
    print(fixed // (price - cost) + 1)
