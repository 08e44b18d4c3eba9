#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    for (int x, n; std::cin >> x >> n;) {
        std::vector<int> a(n);
        for (int& piece : a) std::cin >> piece;
        std::sort(a.begin(), a.end());
        int low = 0, high = n - 1, width = x * 10000000;
        while (low < high && a[low] + a[high] != width) a[low] + a[high] < width ? low++ : high--;
        if (low < high)
            std::cout << "yes " << a[low] << ' ' << a[high] << '\n';
        else
            std::cout << "danger\n";
    }
}
