// The kings do not touch.
#include <cstdlib>
#include <iostream>
#include <string>

int main() {
    std::string rook, white, black;
    std::cin >> rook >> rook >> white >> black;
    return std::abs(white[0] - black[0]) <= 1 && std::abs(white[1] - black[1]) <= 1;
}
