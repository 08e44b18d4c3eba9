problem_format_version: 2025-09
name: Best run
limits:
  time_limit: 2
