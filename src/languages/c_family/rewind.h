/* Spares the warm host a fork for each case. A case is still a process, with its own files, signals
 * and limits, but it borrows the memory of a rewinder, which then puts every writable page back.
 * Programs do name things `read`, `brk` or `clone`, and would capture such calls; hence `syscall`. */
#if defined(__linux__) && defined(__GLIBC__) && defined(__LP64__)
#include <fcntl.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>

extern int start_process(int (*)(void *), void *stack, int flags, void *) __asm__("__clone");

enum {
    MOST_STRETCHES = 512,
    /* A sanitizer maps far more. */
    MOST_PAGES = 1 << 20,
    /* The peak never falls, so a larger one would be charged to later cases. */
    LARGEST_PEAK_KIB = 16 << 10,
    /* How a rewinder ends. */
    SPOILT = 0, /* A case left what cannot be put back. */
    BROKEN = 1, /* The requests have ended, or a case could not start. */
    UNABLE = 2  /* This system does not let it save the memory. */
};

/* Adjacent pages. With no copy they were untouched, and are dropped. */
struct stretch {
    char *start, *copy;
    size_t size;
};

/* It is mapped as shared, and so is not rewound itself. The copies come first and turn read-only,
 * which stops an overrun of whatever is mapped below. */
struct rewinder {
    char copies[1 << 20], stack[1 << 17], case_stack[1 << 14], maps[1 << 14];
    struct stretch stretches[MOST_STRETCHES];
    size_t stretch_count, copied, page;
    jmp_buf program;
    int requests, replies;
    char *request;
};

static long open_to_read(const char *path) {
    return syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
}

static long mapped_pages(int statm) {
    char text[32] = "";
    syscall(SYS_pread64, statm, text, sizeof text - 1, 0L);
    return atol(text);
}

static int save_page(struct rewinder *self, char *start, int is_resident) {
    struct stretch *next = self->stretches + self->stretch_count, *last = next - 1;
    char *copy = is_resident ? self->copies + self->copied : NULL;
    if (copy) {
        if (self->copied == sizeof self->copies) return 0;
        memcpy(copy, start, self->page);
        self->copied += self->page;
    }
    if (self->stretch_count && last->start + last->size == start && !last->copy == !copy) {
        last->size += self->page;
        return 1;
    }
    if (self->stretch_count++ == MOST_STRETCHES) return 0;
    next->start = start;
    next->copy = copy;
    next->size = self->page;
    return 1;
}

/* A page that is not resident is taken for untouched. If it was only swapped out, warm runs go
 * wrong, and the cold run that follows puts an end to them. */
static int save_mapping(struct rewinder *self, char *start, const char *end) {
    unsigned char is_resident[4096];
    while (start < end) {
        size_t pages = (size_t)(end - start) / self->page, index;
        if (pages > sizeof is_resident) pages = sizeof is_resident;
        if (syscall(SYS_mincore, start, pages * self->page, is_resident) != 0) return 0;
        for (index = 0; index < pages; index++, start += self->page) {
            if (!save_page(self, start, is_resident[index] & 1)) return 0;
        }
    }
    return 1;
}

static int save_memory(struct rewinder *self) {
    long maps = open_to_read("/proc/self/maps"), count;
    char *line = self->maps, *end = line, *last = self->maps + sizeof self->maps - 1;
    while ((count = syscall(SYS_read, maps, end, last - end)) > 0) end += count;
    syscall(SYS_close, maps);
    if (count < 0 || end == last) return 0;
    for (; line < end; line = strchr(line, '\n') + 1) {
        char *from = (char *)strtoul(line, &line, 16), *to = (char *)strtoul(line + 1, &line, 16);
        if (line[2] == 'w' && line[4] == 'p' && !save_mapping(self, from, to)) return 0;
    }
    return syscall(SYS_mprotect, self->copies, sizeof self->copies, PROT_READ) == 0;
}

static void restore_memory(const struct rewinder *self) {
    const struct stretch *one = self->stretches;
    for (; one < self->stretches + self->stretch_count; one++) {
        if (one->copy) memcpy(one->start, one->copy, one->size);
        else syscall(SYS_madvise, one->start, one->size, MADV_DONTNEED);
    }
}

static int enter_program(void *self) { _longjmp(((struct rewinder *)self)->program, 1); }

/* Runs on a stack of its own, since the program's is rewound too. */
static int rewind_cases(void *argument) {
    struct rewinder *self = (struct rewinder *)argument;
    long statm = open_to_read("/proc/self/statm"), pages = mapped_pages(statm);
    long heap_end = syscall(SYS_brk, 0L);
    if (pages == 0 || pages > MOST_PAGES || !save_memory(self)) return UNABLE;
    while (syscall(SYS_read, self->requests, self->request, (long)LONGEST_REQUEST) > 0) {
        char reply[LONGEST_REPLY], *stack = self->case_stack + sizeof self->case_stack;
        struct rusage usage;
        int status, child;
        syscall(SYS_lseek, STDIN_FILENO, 0L, SEEK_SET);
        child = start_process(enter_program, stack, CLONE_VM | SIGCHLD, self);
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) break;
        syscall(SYS_brk, heap_end);
        restore_memory(self);
        syscall(SYS_write, self->replies, reply, (long)word_reply(reply, status, &usage));
        /* As after a thread, a deep recursion or a large block that was never freed. */
        if (mapped_pages(statm) != pages || usage.ru_maxrss > LARGEST_PEAK_KIB) return SPOILT;
    }
    return BROKEN;
}

/* Returns 1 in each case. In the host it returns 0, once rewinding no longer pays or works. */
static int serve_by_rewinding(int requests, int replies, char *request) {
    static int ending = SPOILT;
    struct rewinder *self;
    int child, status;
    if (ending == UNABLE) return 0;
    self = (struct rewinder *)syscall(SYS_mmap, NULL, sizeof *self, PROT_READ | PROT_WRITE,
                                      MAP_SHARED | MAP_ANONYMOUS, -1, 0L);
    if (self == MAP_FAILED) return 0;
    self->page = (size_t)getpagesize();
    self->requests = requests;
    self->replies = replies;
    self->request = request;
    if (_setjmp(self->program)) return 1;
    child = start_process(rewind_cases, self->stack + sizeof self->stack, SIGCHLD, self);
    if (child > 0 && syscall(SYS_wait4, child, &status, 0, NULL) == child) {
        ending = WIFEXITED(status) ? WEXITSTATUS(status) : BROKEN;
        if (ending == BROKEN) _exit(1);
    }
    syscall(SYS_munmap, self, sizeof *self);
    return 0;
}
#else
#define serve_by_rewinding(requests, replies, request) 0
#endif
