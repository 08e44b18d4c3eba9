/* Gives each run of a generator another clock and another seed for `rand`. Otherwise one that calls
 * `srand(time(0))` would make one input a second, and one that never calls `srand` one input in all.
 * This file is compiled after the warm host, and runs after that has forked. */
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define BOARDFUZZ_QUOTE(text) #text
#define BOARDFUZZ_SYMBOL(prefix, name) BOARDFUZZ_QUOTE(prefix) name

static unsigned boardfuzz_offset;

__attribute__((constructor(102))) static void boardfuzz_randomize(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    boardfuzz_offset = ((unsigned)now.tv_nsec ^ (unsigned)getpid() * 2654435761u) >> 4;
    srand(boardfuzz_offset);
}

/* Takes the place of the C library's `time`. */
__attribute__((used, weak)) time_t boardfuzz_time(time_t *copy) __asm__(
    BOARDFUZZ_SYMBOL(__USER_LABEL_PREFIX__, "time"));

time_t boardfuzz_time(time_t *copy) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy) *copy = now.tv_sec - boardfuzz_offset;
    return now.tv_sec - boardfuzz_offset;
}
