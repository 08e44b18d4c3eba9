scores = list(map(int, input().split()))
if sum(scores) >= 100:
    print("OK")
else:
    print(["Soongsil", "Korea", "Hanyang"][scores.index(min(scores))])
