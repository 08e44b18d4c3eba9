#include <iostream>
#include <string>

int main() {
    int n;
    std::string s;
    std::cin >> n >> s;
    long long hash = 0;
    while (n--) hash = (hash * 31 + s[n] - 'a' + 1) % 1234567891;
    std::cout << hash << '\n';
}
