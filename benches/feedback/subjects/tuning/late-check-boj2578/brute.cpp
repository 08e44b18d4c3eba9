#include <algorithm>
#include <iostream>

int main() {
    int board[25], turn[26] = {}, complete[12] = {};
    for (int& number : board) std::cin >> number;
    for (int i = 1, number; std::cin >> number; i++) turn[number] = i;
    for (int r = 0; r < 5; r++)
        for (int c = 0; c < 5; c++)
            for (int line : {r, 5 + c, r == c ? 10 : r, r + c == 4 ? 11 : r})
                complete[line] = std::max(complete[line], turn[board[5 * r + c]]);
    std::sort(complete, complete + 12);
    std::cout << complete[2] << '\n';
}
