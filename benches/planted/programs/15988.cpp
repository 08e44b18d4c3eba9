#include <iostream>
using namespace std;

const int SIZE = 1000001;
long long ways[SIZE];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    ways[0] = ways[1] = 1;
    ways[2] = 2;
    for (int i = 3; i < SIZE; i++)
        ways[i] = (ways[i - 1] + ways[i - 2] + ways[i - 3]) % 1000000009;

    int tests;
    cin >> tests;
    while (tests--) {
        int n;
        cin >> n;
        cout << ways[n] << '\n';
    }
}
