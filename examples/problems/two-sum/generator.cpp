#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
    unsigned long long state = std::strtoull(argv[1], nullptr, 10);
    auto below = [&](int bound) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<int>((state >> 33) % bound);
    };
    int count = 20 + below(181);
    std::printf("%d %d\n", count, 2 + below(1999));
    for (int i = 0; i < count; i++) std::printf("%d%c", 1 + below(1000), i + 1 < count ? ' ' : '\n');
}
