// Exactly one choice of seven adds up to 100.
#include <iostream>

int main() {
    int a[9], sum = 0, choices = 0;
    for (int& x : a) std::cin >> x, sum += x;
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < i; j++) choices += sum - a[i] - a[j] == 100;
    return choices != 1;
}
