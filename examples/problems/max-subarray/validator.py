"""Exits with 0 only if the input is legal. Shrinking proposes anything, so be strict."""

import sys

text = sys.stdin.read()
count, *numbers = (int(word) for word in text.split())
assert 1 <= count <= 30 and len(numbers) == count
assert all(-100 <= number <= 100 for number in numbers)
assert text == f"{count}\n{' '.join(map(str, numbers))}\n"
