import sys

lines = sys.stdin.read().split("\n")
n = int(lines[0])
assert 1 <= n <= 50
a = [int(word) for word in lines[1].split(" ")]
assert len(a) == n
for x in a:
    assert -100 <= x <= 100
assert lines[2:] == [""]
sys.exit(42)
