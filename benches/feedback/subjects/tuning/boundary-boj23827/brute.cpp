#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    long long n, a;
    std::cin >> n;
    __int128 sum = 0, squares = 0;
    while (std::cin >> a) sum += a, squares += a * a;
    std::cout << static_cast<long long>((sum * sum - squares) / 2 % 1000000007) << '\n';
}
