"""Prints one random input. The seed is the first argument, and decides everything."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, random.choice([5, 30]))
print(count)
print(*(random.randint(-100, 100) for _ in range(count)))
