/* A correct program for the maze. */
#include <stdio.h>

static char board[8][9];
static int alive[8][8][8];

static int wall(int second, int row, int column) {
    return row >= second && board[row - second][column] == '#';
}

int main(void) {
    int survivors = 0;
    for (int row = 0; row < 8; row++)
        if (scanf("%8s", board[row]) != 1) return 1;
    alive[0][7][0] = 1;
    for (int second = 0; second < 7; second++) {
        survivors = 0;
        for (int cell = 0; cell < 64; cell++)
            for (int move = 0; move < 9 && alive[second][cell / 8][cell % 8]; move++) {
                int r = cell / 8 + move / 3 - 1, c = cell % 8 + move % 3 - 1;
                if (r < 0 || r > 7 || c < 0 || c > 7) continue;
                if (!wall(second, r, c) && !wall(second + 1, r, c)) alive[second + 1][r][c] = survivors = 1;
            }
    }
    printf("%d\n", survivors);
    return 0;
}
