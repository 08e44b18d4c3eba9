/* The warm host for C, C++ and Rust; `program/host.rs` gives the protocol. It is linked into the program
 * and serves before the program's own constructors, so each case starts from untouched memory:
 * the host's own, where `rewind.c` can put that back, and otherwise a fork's.
 * Without the protocol's variables it does nothing, and the same binary runs cold. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define PEAK_PER_KIB 1024
#else
#define PEAK_PER_KIB 1
#endif

enum { LONGEST_REQUEST = 4096 };

static long microseconds(struct timeval span) { return span.tv_sec * 1000000L + span.tv_usec; }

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

#ifdef BOARDFUZZ_STATIC
extern void start_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void finish_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

static void flush_streams(void) {
    char unused;
    finish_streams(&unused);
}

/* Sets up the C++ streams once, if the program has them, in place of in every case. */
static void prepare(void) {
    char unused;
    if (start_streams && finish_streams && atexit(flush_streams) == 0) start_streams(&unused);
}
#else
static void prepare(void) {}
#endif

#ifdef BOARDFUZZ_REWINDS
static int serve_in_place(FILE *requests, FILE *replies, char *request) {
    return fflush(replies) == 0 &&
           boardfuzz_serve_in_place(fileno(requests), fileno(replies), request, LONGEST_REQUEST);
}
#else
#define serve_in_place(requests, replies, request) 0
#endif

/* Returns only in the fork for a case.
 * This uses stdio because programs do define their own `open`, `read` or `close`, and would get the calls. */
static void fork_for_a_case(FILE *requests, FILE *replies, char *request) {
    while (fflush(replies) == 0 && fgets(request, LONGEST_REQUEST, requests)) {
        struct rusage usage;
        int status;
        pid_t child;
        lseek(STDIN_FILENO, 0, SEEK_SET);
        child = fork();
        if (child == 0) return;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
        fprintf(replies, "%d %ld %ld\n", status, usage.ru_maxrss / PEAK_PER_KIB,
                microseconds(usage.ru_utime) + microseconds(usage.ru_stime));
    }
    _exit(1);
}

__attribute__((constructor(101))) static void boardfuzz_serve(int argc, char **argv) {
    const char *requests_path = getenv("BOARDFUZZ_REQUESTS");
    const char *replies_path = getenv("BOARDFUZZ_REPLIES");
    FILE *requests, *replies;
    char *request;
    if (!requests_path || !replies_path) return;
    requests = fopen(requests_path, "r");
    replies = fopen(replies_path, "w");
    /* A static buffer would lie among the program's globals, and hide its overruns. */
    request = (char *)malloc(LONGEST_REQUEST);
    if (!requests || !replies || !request) _exit(1);

    prepare();
    fputs("ready\n", replies);
    if (!serve_in_place(requests, replies, request)) fork_for_a_case(requests, replies, request);
    take_arguments(request, argc, argv);
}
#endif
