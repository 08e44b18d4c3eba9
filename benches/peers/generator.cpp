// Prints a random maze for the seed in its first argument.
// It avoids iostream, whose start-up the peers would pay for on every case.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

static std::uint64_t state;

// SplitMix64, so that consecutive seeds give unrelated boards.
static std::uint64_t random_below(std::uint64_t bound) {
    std::uint64_t mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return (mixed ^ (mixed >> 31)) % bound;
}

static std::uint64_t seed_from_clock() {
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    return std::uint64_t(now.tv_sec) * 1000000000 + now.tv_nsec;
}

int main(int argc, char **argv) {
    // online-judge-tools passes no seed.
    state = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : seed_from_clock();
    const std::uint64_t wall_percent = 5 + random_below(55);
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) {
            const bool is_start = row == 7 && column == 0, is_goal = row == 0 && column == 7;
            std::putchar(!is_start && !is_goal && random_below(100) < wall_percent ? '#' : '.');
        }
        std::putchar('\n');
    }
}
