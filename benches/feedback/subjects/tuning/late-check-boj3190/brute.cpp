#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <set>

int main() {
    using Cell = std::pair<int, int>;
    int n, count, r, c, time = 0;
    std::set<Cell> apples;
    std::map<int, char> turns;
    for (std::cin >> n >> count; count--; apples.insert({r, c})) std::cin >> r >> c;
    for (std::cin >> count; count--; std::cin >> turns[r]) std::cin >> r;
    std::deque<Cell> snake{{1, 1}};
    Cell step{0, 1};
    while (++time) {
        Cell head{snake[0].first + step.first, snake[0].second + step.second};
        if (std::min(head.first, head.second) < 1 || std::max(head.first, head.second) > n) break;
        if (std::count(snake.begin(), snake.end(), head)) break;
        snake.push_front(head);
        if (!apples.erase(head)) snake.pop_back();
        int sign = turns[time] == 'D' ? 1 : -1;
        if (turns[time]) step = Cell(sign * step.second, -sign * step.first);
    }
    std::cout << time << '\n';
}
