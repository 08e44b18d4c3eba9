hour, minute = map(int, input().split())
cooking = int(input())
hour += cooking // 60
minute += cooking % 60
if minute >= 60:
    hour += 1
    minute -= 60
print(hour % 24, minute)
