#include <iostream>
#include <set>

int main() {
    int n, value, missing = 1;
    std::multiset<int> values;
    for (std::cin >> n; n--; values.insert(value)) std::cin >> value;
    for (int next : values)
        if (next <= missing) missing += next;
    std::cout << missing << '\n';
}
