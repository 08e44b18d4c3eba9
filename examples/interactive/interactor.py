import sys
from pathlib import Path

n, secret = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for _turn in range(n.bit_length() + 1):
    mark, _, number = input().partition(" ")
    assert mark in ("?", "!") and number.isdigit(), "that is neither a question nor an answer"
    if mark == "!":
        sys.exit(0 if int(number) == secret else f"the number was {secret}")
    print("higher" if secret > int(number) else "not higher", flush=True)
sys.exit("too many questions")
