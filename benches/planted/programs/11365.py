import sys

for line in sys.stdin:
    if line.rstrip("\n") == "END":
        break
    print(line.rstrip("\n")[::-1])
