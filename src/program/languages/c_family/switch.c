/* A draft is linked with this file after the warm host. Its argument is the number of the edit to run. */
#include <stdio.h>
#include <stdlib.h>

int boardfuzz_edit;

__attribute__((constructor(102))) static void boardfuzz_choose(int argc, char **argv) {
#ifdef _WIN32
    argc = __argc;
    argv = __argv;
#endif
    if (argc > 1) boardfuzz_edit = atoi(argv[1]);
}

void boardfuzz_mark(int statement) {
    static char is_marked[1 << 16];
    if (is_marked[statement]) return;
    is_marked[statement] = 1;
    fprintf(stderr, "\nboardfuzz_mark %d\n", statement);
}
