class Solution:
    def bestWindow(self, nums: list[int], k: int) -> int:
        best = 0
        for start in range(len(nums) - k + 1):
            best = max(best, sum(nums[start : start + k]))
        return best
