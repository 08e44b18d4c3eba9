import sys

for line in sys.stdin:
    if line.rstrip("\n") == "end":
        break
    word = line.strip()
    shape = "".join("v" if letter in "aeiou" else "c" for letter in word)
    good = "v" in shape and "vvv" not in shape and "ccc" not in shape
    for i in range(1, len(word)):
        if word[i] == word[i - 1] and word[i] not in "eo":
            good = False
    print(f"<{word}> is acceptable." if good else f"<{word}> is not acceptable.")
