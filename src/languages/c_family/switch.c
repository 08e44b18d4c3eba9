/* Follows the warm host in a draft, whose argument is the number of the edit to run. */
int boardfuzz_edit;

__attribute__((constructor(102))) static void boardfuzz_choose(int argc, char **argv) {
    if (argc > 1) boardfuzz_edit = atoi(argv[1]);
}

void boardfuzz_mark(int statement) {
    static char is_marked[1 << 16];
    if (is_marked[statement]) return;
    is_marked[statement] = 1;
    fprintf(stderr, "\nboardfuzz_mark %d\n", statement);
}
