// A correct program for the maze.
#include <iostream>
#include <set>
#include <string>
#include <utility>

std::string board[8];

bool wall(int second, int row, int column) {
    return row >= second && board[row - second][column] == '#';
}

int main() {
    for (std::string &row : board) std::cin >> row;
    std::set<std::pair<int, int>> alive = {{7, 0}};
    for (int second = 0; second < 7; second++) {
        std::set<std::pair<int, int>> next;
        for (auto [row, column] : alive)
            for (int r = row - 1; r <= row + 1; r++)
                for (int c = column - 1; c <= column + 1; c++) {
                    if (r < 0 || r > 7 || c < 0 || c > 7) continue;
                    if (!wall(second, r, c) && !wall(second + 1, r, c)) next.insert({r, c});
                }
        alive = next;
    }
    std::cout << !alive.empty() << "\n";
}
