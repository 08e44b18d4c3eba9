#include <cstdio>

// Reads a number from `low` to `high` and the character after it.
int number(int low, int high, char after) {
    int value = 0, next;
    while ((next = std::getchar()) >= '0' && next <= '9' && value <= high) value = 10 * value + next - '0';
    return low <= value && value <= high && next == after ? value : 0;
}

int main() {
    int count = number(2, 200, ' ');
    if (!count || !number(2, 2000, '\n')) return 1;
    while (count--)
        if (!number(1, 1000, count ? ' ' : '\n')) return 1;
    return std::getchar() != EOF;
}
