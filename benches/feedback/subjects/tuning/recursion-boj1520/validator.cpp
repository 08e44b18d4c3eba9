// The answer is at most 10^9.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int m, n;
    std::cin >> m >> n;
    std::vector<int> h(m * n), order(m * n);
    for (int i = 0; i < m * n; i++) std::cin >> h[i], order[i] = i;
    std::sort(order.begin(), order.end(), [&](int a, int b) { return h[a] > h[b]; });
    std::vector<long long> ways(m * n);
    ways[0] = 1;
    for (int i : order)
        for (int j : {i - n, i + n, i % n ? i - 1 : -1, (i + 1) % n ? i + 1 : -1})
            if (j >= 0 && j < m * n && h[j] < h[i])
                ways[j] = std::min(ways[j] + ways[i], 2000000000LL);
    return ways.back() > 1000000000;
}
