from datetime import date

y, m, d = map(int, input().split())
end = tuple(map(int, input().split()))
print("gg" if end >= (y + 1000, m, d) else f"D-{(date(*end) - date(y, m, d)).days}")
