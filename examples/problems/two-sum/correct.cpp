// Input: "N TARGET", then N numbers. Output: any two different positions, from 1, whose numbers
// add up to TARGET, or -1 if there are none.
#include <cstdio>

int main() {
    int count, target, numbers[200];
    if (std::scanf("%d %d", &count, &target) != 2) return 1;
    for (int i = 0; i < count; i++) {
        if (std::scanf("%d", &numbers[i]) != 1) return 1;
        for (int j = 0; j < i; j++)
            if (numbers[i] + numbers[j] == target) {
                std::printf("%d %d\n", j + 1, i + 1);
                return 0;
            }
    }
    std::puts("-1");
}
