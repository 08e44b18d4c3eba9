/* Both stacking games, move by move. BOTTOM_ONLY selects `stacking-bottom`. */
#include <string.h>

#include "subject.h"

/* Cells count from 1 inside a margin, so a shifted bound tends to give an answer, not a crash. */
enum { SPAN = 16 };
enum { WHITE, RED, BLUE };
enum { RIGHT, LEFT, UP, DOWN };

typedef struct {
    int row, column, direction;
} Piece;

typedef struct {
    unsigned char colour, height, stack[14];
} Cell;

static Cell board[SPAN][SPAN];
static Piece pieces[SPAN];
static int size, piece_count;

void load(const unsigned char *input) {
    memset(board, 0, sizeof board);
    memset(pieces, 0, sizeof pieces);
    size = *input++;
    piece_count = *input++;
    for (int row = 1; row <= size; row++)
        for (int column = 1; column <= size; column++) board[row][column].colour = *input++;
    for (int id = 1; id <= piece_count; id++, input += 3) {
        pieces[id] = (Piece){input[0], input[1], input[2] - 1};
        Cell *start = &board[input[0]][input[1]];
        start->stack[start->height++] = id;
    }
}

/* MUTATE BELOW */

static const struct {
    int down, right, opposite;
} MOVES[] = {
    {0, 1, LEFT},   /* right */
    {0, -1, RIGHT}, /* left */
    {-1, 0, DOWN},  /* up */
    {1, 0, UP},     /* down */
};

static inline int is_blocked(int row, int column) {
    if (row < 1 || row > size) return 1;
    if (column < 1 || column > size) return 1;
    return board[row][column].colour == BLUE;
}

/* Returns whether the move ends the game. */
static inline int move_piece(int id) {
    Piece *piece = &pieces[id];
    Cell *from = &board[piece->row][piece->column];
    int level = 0;
    while (from->stack[level] != id) level++;
#ifdef BOTTOM_ONLY
    if (level > 0) return 0;
#endif
    int row = piece->row + MOVES[piece->direction].down;
    int column = piece->column + MOVES[piece->direction].right;
    if (is_blocked(row, column)) {
        piece->direction = MOVES[piece->direction].opposite;
        row = piece->row + MOVES[piece->direction].down;
        column = piece->column + MOVES[piece->direction].right;
        if (is_blocked(row, column)) return 0;
    }
    Cell *to = &board[row][column];
    int carried = from->height - level;
    for (int offset = 0; offset < carried; offset++) {
        int source = level + offset;
        if (to->colour == RED) source = from->height - 1 - offset;
        int moved = from->stack[source];
        to->stack[to->height++] = moved;
        pieces[moved].row = row;
        pieces[moved].column = column;
    }
    from->height = level;
    return to->height >= 4;
}

int solve(void) {
    for (int turn = 1; turn <= 1000; turn++)
        for (int id = 1; id <= piece_count; id++)
            if (move_piece(id)) return turn;
    return -1;
}
