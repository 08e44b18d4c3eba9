class Solution:
    def bestWindow(self, nums: list[int], k: int) -> int:
        return max(sum(nums[end - k : end]) for end in range(k, len(nums) + 1))
