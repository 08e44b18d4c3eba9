#include <iostream>

int main() {
    int a[9];
    for (int& x : a) std::cin >> x;
    for (int chosen = 0; chosen < 512; chosen++) {
        int sum = 0, count = 0;
        for (int i = 0; i < 9; i++)
            if (chosen >> i & 1) sum += a[i], count++;
        for (int i = 0; i < 9 && sum == 100 && count == 7; i++)
            if (chosen >> i & 1) std::cout << a[i] << '\n';
    }
}
