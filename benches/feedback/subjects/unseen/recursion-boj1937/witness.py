# A snake along the even rows, between ditches.
print(70)
for r in range(70):
    row = [2 + 50 * r + c for c in range(70)] if r % 2 == 0 else [1] * 69 + [50 * r + 30]
    print(*(row if r % 4 < 2 else row[::-1]))
