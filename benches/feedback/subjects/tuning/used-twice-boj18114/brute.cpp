#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n, c;
    std::cin >> n >> c;
    std::vector<int> w(n + 2);  // Two zeros stand for items not taken.
    for (int i = 0; i < n; i++) std::cin >> w[i];
    std::sort(w.begin(), w.end());
    bool found = false;
    for (int i = 0; i < n && !found; i++)
        for (int low = i + 1, high = n + 1; low < high && !found;) {
            int sum = w[i] + w[low] + w[high];
            found = sum == c;
            sum < c ? low++ : high--;
        }
    std::cout << found << '\n';
}
