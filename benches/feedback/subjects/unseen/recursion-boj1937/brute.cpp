#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<int> a(n * n), order(n * n), days(n * n, 1);
    for (int i = 0; i < n * n; i++) std::cin >> a[i], order[i] = i;
    std::sort(order.begin(), order.end(), [&](int i, int j) { return a[i] < a[j]; });
    for (int i : order)
        for (int j : {i - n, i + n, i % n ? i - 1 : -1, (i + 1) % n ? i + 1 : -1})
            if (j >= 0 && j < n * n && a[j] < a[i]) days[i] = std::max(days[i], days[j] + 1);
    std::cout << *std::max_element(days.begin(), days.end()) << '\n';
}
