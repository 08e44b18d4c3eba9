#include <iostream>

int main() {
    int n, board[21 * 21] = {};
    std::cin >> n;
    for (int move = 1; move <= n; move++) {
        int r, c, colour = move % 2 ? 1 : -1;
        std::cin >> r >> c;
        board[21 * r + c] = colour;
        for (int step : {1, 20, 21, 22}) {
            int cell = 21 * r + c, length = 0;
            while (board[cell - step] == colour) cell -= step;
            for (; board[cell] == colour; cell += step) length++;
            if (length == 5) {
                std::cout << move << '\n';
                return 0;
            }
        }
    }
    std::cout << "-1\n";
}
