/* The maze, by breadth-first search over (second, row, column) until it stands on the goal. */
#include <string.h>

#include "subject.h"

/* Cells count from 1 inside a margin, so a shifted bound tends to give an answer, not a crash. */
enum { SPAN = 12 };

typedef struct {
    int second, row, column;
} State;

static char wall[SPAN][SPAN][SPAN], visited[SPAN][SPAN][SPAN];
static State queue[SPAN * SPAN * SPAN];
static int head, tail;

void load(const unsigned char *input) {
    memset(wall, 0, sizeof wall);
    memset(visited, 0, sizeof visited);
    head = tail = 0;
    for (int row = 1; row <= 8; row++)
        for (int column = 1; column <= 8; column++) wall[0][row][column] = *input++;
}

/* MUTATE BELOW */

static const struct {
    int down, right;
} MOVES[] = {
    {-1, -1}, /* up-left */
    {-1, 0},  /* up */
    {-1, 1},  /* up-right */
    {0, -1},  /* left */
    {0, 0},   /* stay */
    {0, 1},   /* right */
    {1, -1},  /* down-left */
    {1, 0},   /* down */
    {1, 1},   /* down-right */
};

static void drop_walls(void) {
    for (int second = 1; second <= 8; second++)
        for (int row = 2; row <= 8; row++)
            for (int column = 1; column <= 8; column++)
                wall[second][row][column] = wall[second - 1][row - 1][column];
}

static void visit(int second, int row, int column) {
    if (visited[second][row][column]) return;
    visited[second][row][column] = 1;
    queue[tail++] = (State){second, row, column};
}

int solve(void) {
    drop_walls();
    visit(0, 8, 1);
    while (head < tail) {
        State now = queue[head++];
        if (now.row == 1 && now.column == 8) return 1;
        int next_second = now.second + 1;
        /* The board is empty from second 8 on, so later seconds are all alike. */
        if (next_second > 8) next_second = 8;
        for (int move = 0; move < (int)(sizeof MOVES / sizeof *MOVES); move++) {
            int row = now.row + MOVES[move].down;
            int column = now.column + MOVES[move].right;
            if (row < 1 || row > 8) continue;
            if (column < 1 || column > 8) continue;
            if (wall[now.second][row][column]) continue;
            if (wall[next_second][row][column]) continue;
            visit(next_second, row, column);
        }
    }
    return 0;
}
