timeLimitMs: 2000
memoryLimitMb: 256
