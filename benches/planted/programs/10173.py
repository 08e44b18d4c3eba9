import sys

for line in sys.stdin:
    if line.rstrip("\n") == "EOI":
        break
    print("Found" if "nemo" in line.lower() else "Missing")
