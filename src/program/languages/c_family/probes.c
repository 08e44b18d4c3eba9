/* Counts what a C, C++ or Rust program does, through the calls that SanitizerCoverage inserts.
 * `program/feedback/report.rs` gives the report. This file must be compiled without those calls. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_STEPS = 4000000, MOST_ENTRIES = 16000, SLOTS = 1 << 15, BYTES_A_FRAME = 64, LEAST_ADDRESS = 1 << 21 };
enum { BLOCK, LESS, EQUAL, GREATER };

struct entry {
    int64_t key, count, left, right;
};

/* A small table of indices keeps the pages that each case touches few. Entry 0 takes what has no room. */
static uint16_t slots[SLOTS];
static struct entry entries[MOST_ENTRIES];
static int used = 1, is_counting;
static long long steps, depth;
static __thread char *stack_top;

void __sanitizer_cov_trace_pc(void);

static void report(void) {
    const char *path = getenv("BOARDFUZZ_OUTPUT");
    FILE *file = path ? fopen(path, "wb") : NULL;
    int at;
    is_counting = 0;
    if (!file) _exit(1);
    fprintf(file, "boardfuzz_feedback %lld %d %lld\n", steps, MOST_STEPS, depth / BYTES_A_FRAME);
    for (at = 1; at < used; at++) {
        const struct entry *entry = &entries[at];
        fprintf(file, "%lld %lld", (long long)(entry->key >> 2), (long long)entry->count);
        if ((entry->key & 3) != BLOCK) fprintf(file, " %lld %lld", (long long)entry->left, (long long)entry->right);
        fputc('\n', file);
    }
    fputs("end\n", file);
    fclose(file);
    /* What the program has yet to flush would overwrite the report. */
    _exit(0);
}

/* This runs after the warm host has forked, and before the program's own constructors. */
__attribute__((constructor(102))) static void start_counting(void) {
    is_counting = 1;
    atexit(report);
}

static struct entry *entry_for(void *caller, int kind) {
    int64_t key = ((intptr_t)caller - (intptr_t)&__sanitizer_cov_trace_pc) * 4 + kind;
    uint32_t slot = (uint32_t)key * 2654435761u >> 17;
    while (slots[slot] && entries[slots[slot]].key != key) slot = (slot + 1) % SLOTS;
    if (!slots[slot] && used < MOST_ENTRIES) {
        entries[used].key = key;
        slots[slot] = (uint16_t)used++;
    }
    return &entries[slots[slot]];
}

void __sanitizer_cov_trace_pc(void) {
    char *frame = (char *)__builtin_frame_address(0);
    if (!is_counting) return;
    if (frame > stack_top) stack_top = frame;
    if (stack_top - frame > depth) depth = stack_top - frame;
    entry_for(__builtin_return_address(0), BLOCK)->count++;
    if (++steps >= MOST_STEPS) report();
}

static uint64_t distance(int64_t left, int64_t right) {
    return left < right ? (uint64_t)right - (uint64_t)left : (uint64_t)left - (uint64_t)right;
}

static void compare(void *caller, int64_t left, int64_t right) {
    struct entry *entry;
    if (!is_counting) return;
    entry = entry_for(caller, left < right ? LESS : left == right ? EQUAL : GREATER);
    if (entry->count++ == 0 || distance(left, right) < distance(entry->left, entry->right)) {
        entry->left = left;
        entry->right = right;
    }
}

/* The compiler does not say whether the sides are signed. Nearly all are. */
#define COMPARE(name, type) \
    void __sanitizer_cov_trace_##name(type left, type right) { compare(__builtin_return_address(0), left, right); }
COMPARE(cmp1, int8_t)
COMPARE(cmp2, int16_t)
COMPARE(cmp4, int32_t)
COMPARE(cmp8, int64_t)
COMPARE(const_cmp1, int8_t)
COMPARE(const_cmp2, int16_t)
COMPARE(const_cmp4, int32_t)

void __sanitizer_cov_trace_const_cmp8(int64_t constant, int64_t value) {
#ifdef BOARDFUZZ_RUST
    /* Rust tells `None` by comparing an address with 0, and addresses differ from run to run. */
    if (constant == 0 && value > LEAST_ADDRESS) value = LEAST_ADDRESS;
#endif
    compare(__builtin_return_address(0), constant, value);
}

static void compare_reals(void *caller, double left, double right) {
    if (left > -1e15 && left < 1e15 && right > -1e15 && right < 1e15) {
        compare(caller, (int64_t)(left * 1000), (int64_t)(right * 1000));
    }
}

void __sanitizer_cov_trace_cmpf(float left, float right) { compare_reals(__builtin_return_address(0), left, right); }
void __sanitizer_cov_trace_cmpd(double left, double right) { compare_reals(__builtin_return_address(0), left, right); }

/* The blocks of a switch say enough. */
void __sanitizer_cov_trace_switch(uint64_t value, void *cases) { (void)value, (void)cases; }

#ifdef __linux__
#include <sys/syscall.h>

/* The linker sends the program's abrupt exits here. */
void __wrap__exit(int status) {
    if (is_counting) report();
    syscall(SYS_exit_group, status);
}
void __wrap__Exit(int status) { __wrap__exit(status); }
void __wrap_quick_exit(int status) { __wrap__exit(status); }

/* A program that seeds itself, as Rust's hash tables do, must count the same in every run. */
ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    (void)flags;
    memset(buffer, 1, length);
    return (ssize_t)length;
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    now->tv_sec = 1;
    now->tv_nsec = (long)steps;
    return 0;
}

__attribute__((weak)) time_t time(time_t *copy) {
    if (copy) *copy = 1;
    return 1;
}
#endif
