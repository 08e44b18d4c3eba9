/* The warm host for C and C++; `warm/host.rs` gives the protocol. It is linked into the program
 * and forks before the program's own constructors, so each case starts from untouched memory.
 * Without the protocol's variables it does nothing, and the same binary runs cold. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define PEAK_PER_KIB 1024
#else
#define PEAK_PER_KIB 1
#endif

static void take_arguments(char *line, int argc, char **argv) {
    int next = 1;
    char *word = line;
    for (; next < argc; line++) {
        if (*line != '\t' && *line != '\n') continue;
        *line = '\0';
        argv[next++] = word;
        word = line + 1;
    }
}

__attribute__((constructor(101))) static void boardfuzz_serve(int argc, char **argv) {
    /* Not a static buffer, which would lie among the program's globals and absorb its overruns. */
    char *request, reply[64] = "ready\n";
    const char *requests_path = getenv("BOARDFUZZ_REQUESTS"), *replies_path = getenv("BOARDFUZZ_REPLIES");
    int requests, replies, length = 6;
    if (!requests_path || !replies_path) return;
    requests = open(requests_path, O_RDONLY);
    replies = open(replies_path, O_WRONLY);
    request = (char *)malloc(4096);

    while (request && write(replies, reply, (size_t)length) == length && read(requests, request, 4096) > 0) {
        struct rusage usage;
        int status;
        pid_t child;
        lseek(STDIN_FILENO, 0, SEEK_SET);
        child = fork();
        if (child == 0) {
            close(requests);
            close(replies);
            take_arguments(request, argc, argv);
            return;
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
        length = snprintf(reply, sizeof reply, "%d %ld\n", status, usage.ru_maxrss / PEAK_PER_KIB);
    }
    _exit(1);
}
