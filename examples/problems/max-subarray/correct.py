"""The reference, slow and plainly right: the largest sum of a non-empty run of numbers."""

count = int(input())
numbers = [int(word) for word in input().split()]
print(max(sum(numbers[start:end]) for end in range(count + 1) for start in range(end)))
