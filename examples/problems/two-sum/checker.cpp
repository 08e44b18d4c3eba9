// Takes the input, the output and the reference's answer. 0 accepts, 1 rejects, 3 is a failure.
#include <cstdio>

int reject(const char *why) {
    std::fputs(why, stderr);
    return 1;
}

int main(int, char **argv) {
    std::FILE *input = std::fopen(argv[1], "r"), *output = std::fopen(argv[2], "r"), *answer = std::fopen(argv[3], "r");
    int count, target, numbers[201], expected, first, second;
    char extra;
    if (std::fscanf(input, "%d %d", &count, &target) != 2 || std::fscanf(answer, "%d", &expected) != 1) return 3;
    for (int i = 1; i <= count; i++)
        if (std::fscanf(input, "%d", &numbers[i]) != 1) return 3;

    int read = std::fscanf(output, "%d %d %c", &first, &second, &extra);
    if (read == 1 && first == -1) return expected == -1 ? 0 : reject("there is a pair");
    if (read != 2 || first < 1 || first > count || second < 1 || second > count) return reject("expected two positions");
    if (first == second) return reject("the positions are the same");
    if (numbers[first] + numbers[second] != target) return reject("the sum is wrong");
    return expected == -1 ? 3 : 0;
}
