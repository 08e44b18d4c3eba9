// A correct program for `stacking`.
#include <algorithm>
#include <cstdio>
#include <vector>

const int DOWN[] = {0, 0, -1, 1}, RIGHT[] = {1, -1, 0, 0};
int n, k, colour[14][14], row[10], column[10], heading[10];
std::vector<int> pile[14][14];

bool blue(int r, int c) { return r < 1 || r > n || c < 1 || c > n || colour[r][c] == 2; }

int play() {
    for (int turn = 1; turn <= 1000; turn++)
        for (int i = 0; i < k; i++) {
            std::vector<int> &from = pile[row[i]][column[i]];
            auto own = std::find(from.begin(), from.end(), i);
            bool bounces = blue(row[i] + DOWN[heading[i]], column[i] + RIGHT[heading[i]]);
            if (bounces) heading[i] ^= 1;
            int r = row[i] + DOWN[heading[i]], c = column[i] + RIGHT[heading[i]];
            if (blue(r, c)) continue;
            std::vector<int> load(own, from.end());
            from.erase(own, from.end());
            if (colour[r][c] == 1) std::reverse(load.begin(), load.end());
            for (int piece : load) {
                row[piece] = r, column[piece] = c;
                pile[r][c].push_back(piece);
            }
            if (pile[r][c].size() >= 4) return turn;
        }
    return -1;
}

int main() {
    if (std::scanf("%d %d", &n, &k) != 2) return 1;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++)
            if (std::scanf("%d", &colour[r][c]) != 1) return 1;
    for (int i = 0; i < k; i++) {
        if (std::scanf("%d %d %d", &row[i], &column[i], &heading[i]) != 3) return 1;
        heading[i]--;
        pile[row[i]][column[i]].push_back(i);
    }
    std::printf("%d\n", play());
}
