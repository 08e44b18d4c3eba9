M = 1234567891

input()
total = 0
power = 1
for letter in input().strip():
    total += (ord(letter) - 96) * power % M
    if total > M:
        total -= M
    power = power * 31 % M
print(total)
