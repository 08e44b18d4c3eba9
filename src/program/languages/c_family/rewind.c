/* Runs each case in a new process that borrows the host's memory, and then puts that memory back as it
 * was. Most of a small case's time would otherwise go to copying page tables and faulting pages in.
 * The host works from memory of its own, since all the rest is the program's to overwrite.
 * It calls the kernel directly, because programs do define their own `open`, `read` or `brk`. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdlib.h>

#if defined BOARDFUZZ_MAY_REWIND && defined __linux__ && defined __GLIBC__ && defined __LP64__
#define BOARDFUZZ_REWINDS
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

/* `clone` is a common name for a variable. */
extern int start_process(int (*)(void *), void *, int, void *, ...) __asm__("__clone");

enum { MOST_RANGES = 512, LONGEST_MAP = 32 << 10, MOST_SAVED = 12 << 20, STACK = 128 << 10 };

/* A mapping up to this size is saved whole. Of a larger one, only the pages in use are. */
enum { SAVED_WHOLE = 192 << 10 };

enum Content { UNMAPPED, SAVED, UNTOUCHED };

struct Range {
    char *start, *end;
    enum Content content;
};

struct Pipes {
    long requests, replies;
    /* Where a case finds its request, and the room there. */
    char *request;
    long longest_request;
};

/* The host's memory before any case. Once taken, it is read-only. */
struct Image {
    ucontext_t program_start;
    struct Pipes pipes;
    /* Where the C library keeps the id of the main thread. */
    int *thread_id;
    int range_count;
    struct Range ranges[MOST_RANGES];
    long heap_end, maps_file, clear_refs_file, saved_length;
    char saved[MOST_SAVED];
};

/* The text of proc_pid_maps(5). */
struct Map {
    long length;
    char text[LONGEST_MAP];
};

/* Whole pages of any size. */
static const long IMAGE_ROOM = (sizeof(struct Image) / STACK + 1) * STACK;

static long open_file(const char *path, long flags) {
    return syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC);
}

/* Returns the length, which is `room` if the file may have more. */
static long read_file(long file, char *text, long room) {
    long length = 0, more;
    while ((more = syscall(SYS_pread64, file, text + length, room - length, length)) > 0) length += more;
    return length;
}

static int add_range(struct Image *image, char *start, char *end, enum Content content) {
    struct Range *next = &image->ranges[image->range_count];
    if (start == end) return 1;
    if (image->range_count > 0 && next[-1].end == start && next[-1].content == content) {
        next[-1].end = end;
        return 1;
    }
    if (++image->range_count > MOST_RANGES) return 0;
    next->start = start;
    next->end = end;
    next->content = content;
    return 1;
}

/* The top two bits of a page's entry in proc_pid_pagemap(5) say that it is present or swapped. */
static int add_pages(struct Image *image, char *start, char *end, long pagemap) {
    enum { AT_ONCE = 512 };
    uint64_t entries[AT_ONCE];
    long page_size = sysconf(_SC_PAGESIZE), number = 0;
    char *page;
    if (end - start <= SAVED_WHOLE) return add_range(image, start, end, SAVED);
    for (page = start; page < end; page += page_size, number++) {
        long offset = (uintptr_t)page / page_size * sizeof *entries;
        if (number % AT_ONCE == 0 && syscall(SYS_pread64, pagemap, entries, sizeof entries, offset) <= 0)
            return 0;
        if (!add_range(image, page, page + page_size, entries[number % AT_ONCE] >> 62 ? SAVED : UNTOUCHED))
            return 0;
    }
    return 1;
}

/* Goes through proc_pid_smaps(5), up to the stack. The host's own memory is shared, and so is left alone. */
static int list_ranges(struct Image *image, char *line, long pagemap) {
    char *stack = strstr(line, " [stack]\n"), *end = NULL;
    while (stack && line < stack) {
        char *last_end = end, *start = (char *)strtoul(line, &line, 16), *flags = strstr(line, "VmFlags:");
        char *next = flags ? strchr(flags, '\n') : NULL;
        end = (char *)strtoul(line + 1, &line, 16);
        if (!next || !add_range(image, last_end, start, UNMAPPED)) return 0;
        *next = '\0';
        if (line[2] == 'w' && line[4] == 'p') {
            /* What a fork would wipe, such as the state of `getrandom`, must not come back either. */
            int is_wiped = strstr(flags, " wf") != NULL;
            if (!(is_wiped ? add_range(image, start, end, UNTOUCHED) : add_pages(image, start, end, pagemap)))
                return 0;
        }
        line = next + 1;
    }
    return stack != NULL;
}

/* Returns 0 where the system does not tell enough, or there is too much to save. */
static int take_image(struct Image *image) {
    long smaps = open_file("/proc/self/smaps", O_RDONLY), pagemap = open_file("/proc/self/pagemap", O_RDONLY);
    int is_listed, at;
    read_file(smaps, image->saved, MOST_SAVED - 1);
    is_listed = list_ranges(image, image->saved, pagemap);
    syscall(SYS_close, smaps);
    syscall(SYS_close, pagemap);
    image->heap_end = syscall(SYS_brk, 0L);
    image->maps_file = open_file("/proc/self/maps", O_RDONLY);
    image->clear_refs_file = open_file("/proc/self/clear_refs", O_WRONLY);
    if (!is_listed || image->maps_file < 0 || image->clear_refs_file < 0) return 0;
    for (at = 0; at < image->range_count; at++) {
        const struct Range *range = &image->ranges[at];
        long length = range->content == SAVED ? range->end - range->start : 0;
        if (image->saved_length + length > MOST_SAVED) return 0;
        if (length > 0) memcpy(image->saved + image->saved_length, range->start, length);
        image->saved_length += length;
    }
    return syscall(SYS_mprotect, image, IMAGE_ROOM, (long)PROT_READ) == 0;
}

/* Drops what the case has mapped. Returns 0 if it has also changed a mapping that it found. */
static int restore_mappings(const struct Image *image, const struct Map *before) {
    char now[LONGEST_MAP];
    int at;
    syscall(SYS_brk, image->heap_end);
    for (at = 0; at < image->range_count; at++) {
        const struct Range *range = &image->ranges[at];
        if (range->content == UNMAPPED) syscall(SYS_munmap, range->start, range->end - range->start);
    }
    return before->length < LONGEST_MAP && read_file(image->maps_file, now, sizeof now) == before->length &&
           memcmp(now, before->text, before->length) == 0;
}

static int restore_contents(const struct Image *image) {
    const char *saved = image->saved;
    int at;
    for (at = 0; at < image->range_count; at++) {
        const struct Range *range = &image->ranges[at];
        long length = range->end - range->start;
        if (range->content == UNTOUCHED && syscall(SYS_madvise, range->start, length, MADV_DONTNEED) != 0)
            return 0;
        if (range->content != SAVED) continue;
        memcpy(range->start, saved, length);
        saved += length;
    }
    /* This resets the peak of resident memory. */
    return syscall(SYS_write, image->clear_refs_file, "5", 1L) == 1;
}

static int start_case(void *image) { return setcontext(&((struct Image *)image)->program_start); }

static int run_case(struct Image *image, int *status, struct rusage *usage) {
    __attribute__((aligned(16))) char stack[8192];
    long child = start_process(start_case, stack + sizeof stack,
                               CLONE_VM | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD, image, NULL,
                               NULL, image->thread_id);
    return child > 0 && syscall(SYS_wait4, child, status, 0L, usage) == child;
}

/* `printf` depends on memory that may not have been put back. */
static char *put_number(char *text, unsigned long number) {
    if (number >= 10) text = put_number(text, number / 10) - 1;
    *text++ = '0' + number % 10;
    *text++ = ' ';
    return text;
}

/* Returns whether the host is fit for another case. */
static int serve_a_case(struct Image *image, const struct Map *map) {
    const struct Pipes *pipes = &image->pipes;
    char reply[96], *end = reply;
    struct rusage used;
    int status, is_fit;
    long length = syscall(SYS_read, pipes->requests, pipes->request, pipes->longest_request - 1);
    if (length <= 0) _exit(1);
    pipes->request[length] = '\0';
    syscall(SYS_lseek, 0L, 0L, (long)SEEK_SET);
    if (!run_case(image, &status, &used)) _exit(1);
    is_fit = restore_mappings(image, map) && restore_contents(image);
    end = put_number(end, status);
    end = put_number(end, labs(used.ru_maxrss - image->saved_length / 1024));
    end = put_number(end, (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000L +
                              used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    strcpy(end, is_fit ? "\n" : "dirty\n");
    if (syscall(SYS_write, pipes->replies, reply, strlen(reply)) <= 0) _exit(1);
    return is_fit;
}

static void take_image_and_serve(struct Image *image) {
    struct Map map;
    /* The first case finds its memory as the later ones will. */
    if (!take_image(image) || !restore_contents(image)) _exit(1);
    map.length = read_file(image->maps_file, map.text, sizeof map.text);
    while (serve_a_case(image, &map)) continue;
    _exit(1);
}

/* Returns 1 in the process of each case, or else 0 at once if the caller has to fork. Whatever goes
 * wrong ends the host, and boardfuzz then starts one that forks. */
int boardfuzz_serve_in_place(int requests, int replies, char *request, int longest_request) {
    const struct Pipes pipes = {requests, replies, request, longest_request};
    ucontext_t host;
    struct Image *image;
    long place;
    if (getenv("BOARDFUZZ_MUST_FORK") || getcontext(&host) != 0) return 0;
    /* Far from both the heap and the stack, so that the program's overruns meet what they would alone. */
    place = (syscall(SYS_brk, 0L) / 2 + (long)&host / 2) / STACK * STACK;
    image = (struct Image *)place;
    if (syscall(SYS_mmap, place, IMAGE_ROOM + STACK, (long)(PROT_READ | PROT_WRITE),
                (long)(MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE), -1L, 0L) != place)
        _exit(1);
    image->pipes = pipes;
    syscall(SYS_prctl, (long)PR_GET_TID_ADDRESS, &image->thread_id, 0L, 0L, 0L);
    host.uc_stack.ss_sp = (char *)image + IMAGE_ROOM;
    host.uc_stack.ss_size = STACK;
    host.uc_link = NULL;
    makecontext(&host, (void (*)(void))take_image_and_serve, 1, image);
    return swapcontext(&image->program_start, &host) == 0;
}
#endif
