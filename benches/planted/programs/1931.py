import sys

meetings = []
for _ in range(int(sys.stdin.readline())):
    start, end = map(int, sys.stdin.readline().split())
    meetings.append((end, start))

count = 0
last_end = -1
for end, start in sorted(meetings):
    if start >= last_end:
        count += 1
        last_end = end
print(count)
