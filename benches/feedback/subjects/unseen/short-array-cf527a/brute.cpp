#include <iostream>

long long ships(long long a, long long b) { return b ? a / b + ships(b, a % b) : 0; }

int main() {
    long long a, b;
    std::cin >> a >> b;
    std::cout << ships(a, b) << '\n';
}
