#include <iostream>
using namespace std;

const int SIZE = 1000001;
bool composite[SIZE];

int main() {
    composite[1] = true;
    for (int i = 2; i * i < SIZE; i++)
        if (!composite[i])
            for (int j = i * i; j < SIZE; j += i) composite[j] = true;

    int m, n;
    cin >> m >> n;
    for (int i = m; i <= n; i++)
        if (!composite[i]) cout << i << '\n';
}
