#include <stdio.h>

int apple[102][102], body[102][102], rows[10200], cols[10200];
char turns[10200];

int main(void) {
    int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    int n, k, l, r, c, x, way = 0, tail = 0;
    for (scanf("%d %d", &n, &k); k--; apple[r][c] = 1) scanf("%d %d", &r, &c);
    for (scanf("%d", &l); l--; scanf(" %c", &turns[x])) scanf("%d", &x);
    r = c = rows[0] = cols[0] = body[1][1] = 1;
    int t = 1;
    for (;; t++) {
        r += dr[way];
        c += dc[way];
        if (r < 1 || r > n || c < 1 || c > n) break;
        // The snake needs four seconds to curl up.
        if (t > 4 && body[r][c]) break;
        rows[t] = r;
        cols[t] = c;
        body[r][c] = 1;
        if (apple[r][c]) {
            apple[r][c] = 0;
        } else {
            body[rows[tail]][cols[tail]] = 0;
            tail++;
        }
        if (turns[t]) way = (way + (turns[t] == 'D' ? 1 : 3)) % 4;
    }
    printf("%d\n", t);
    return 0;
}
