# A snake along the even rows, between walls.
print(49, 50)
for r in range(49):
    row = [9000 - 30 * r - c for c in range(50)] if r % 2 == 0 else [10000] * 50
    if r % 2:
        row[-1] = 9000 - 30 * r - 25
    print(*(row if r % 4 < 2 else row[::-1]))
