#include <cstdlib>
#include <iostream>
#include <string>

int main() {
    std::string rooks[2], white, black;
    std::cin >> rooks[0] >> rooks[1] >> white >> black;
    bool covered[8][8] = {};
    for (const std::string& rook : rooks)
        for (int way = 0; way < 4; way++) {
            std::string at = rook;
            while (at != white) {
                at[way / 2] += way % 2 ? 1 : -1;
                if (at[0] < 'a' || at[0] > 'h' || at[1] < '1' || at[1] > '8') break;
                covered[at[0] - 'a'][at[1] - '1'] = true;
            }
        }
    auto near = [](const std::string& king, int x, int y) {
        return std::abs(king[0] - 'a' - x) <= 1 && std::abs(king[1] - '1' - y) <= 1;
    };
    bool escapes = false;
    for (int x = 0; x < 8; x++)
        for (int y = 0; y < 8; y++)
            escapes |= near(black, x, y) && !near(white, x, y) && !covered[x][y];
    std::cout << (escapes ? "OTHER\n" : "CHECKMATE\n");
}
