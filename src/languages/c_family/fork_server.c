/* The warm host for C and C++; `program/host.rs` gives the protocol. It is linked into the program
 * and forks before the program's own constructors, so each case starts from untouched memory.
 * Without the protocol's variables it does nothing, and the same binary runs cold. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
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

#ifdef BOARDFUZZ_STATIC_LINUX
#include <string.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

extern char __executable_start[], __data_start[];
extern void start_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void finish_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

/* Half of a case's page faults are for the program's own code, which a fork does not inherit from
 * a file. A copy in one huge page is inherited whole. If any step fails, nothing has changed. */
static void gather_code(void) {
    char *code = __executable_start, *room, *copy;
    unsigned char resident;
    size_t length = 0, page = (size_t)getpagesize();
    if ((size_t)code % HUGE_PAGE != 0 || (size_t)__data_start - (size_t)code < HUGE_PAGE) return;
    room = (char *)mmap(NULL, 2 * HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return;
    copy = room + (HUGE_PAGE - (size_t)room % HUGE_PAGE) % HUGE_PAGE;
    while (length < HUGE_PAGE && mincore(code + length, 1, &resident) == 0) length += page;
    if (length > 0 && madvise(copy, HUGE_PAGE, MADV_HUGEPAGE) == 0 &&
        mprotect(memcpy(copy, code, length), HUGE_PAGE, PROT_READ | PROT_EXEC) == 0)
        mremap(copy, HUGE_PAGE, HUGE_PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, code);
    munmap(room, 2 * HUGE_PAGE);
}

static void flush_streams(void) {
    char unused;
    finish_streams(&unused);
}

/* Does once what every case would repeat: also the setting up of C++ streams, if it has them. */
static void prepare(void) {
    char unused;
    gather_code();
    if (start_streams && finish_streams && atexit(flush_streams) == 0) start_streams(&unused);
}
#else
static void prepare(void) {}
#endif

/* Programs do name things `open`, `read` or `close`, and would capture such calls; hence stdio. */
__attribute__((constructor(101))) static void boardfuzz_serve(int argc, char **argv) {
    const char *requests_path = getenv("BOARDFUZZ_REQUESTS");
    const char *replies_path = getenv("BOARDFUZZ_REPLIES");
    FILE *requests, *replies;
    char *request;
    if (!requests_path || !replies_path) return;
    requests = fopen(requests_path, "r");
    replies = fopen(replies_path, "w");
    /* Not a static buffer, which would lie among the program's globals and absorb its overruns. */
    request = (char *)malloc(4096);
    if (!requests || !replies || !request) _exit(1);

    prepare();
    fputs("ready\n", replies);
    while (fflush(replies) == 0 && fgets(request, 4096, requests)) {
        struct rusage usage;
        int status;
        pid_t child;
        lseek(STDIN_FILENO, 0, SEEK_SET);
        child = fork();
        if (child == 0) {
            take_arguments(request, argc, argv);
            return;
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
        fprintf(replies, "%d %ld\n", status, usage.ru_maxrss / PEAK_PER_KIB);
    }
    _exit(1);
}
