/* Notes the call stack of a C, C++ or Rust program each time that it has computed for a while.
 * A sample is a line of addresses, innermost first. They count from `boardfuzz_take_sample`. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { MICROSECONDS = 2000, LONGEST_SAMPLE = 1024, LONGEST_ADDRESS = 24 };

struct sample {
    char text[LONGEST_SAMPLE];
    int length;
};

static long samples_file;

void boardfuzz_take_sample(int number);

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data) {
    struct sample *sample = (struct sample *)data;
    int is_exact;
    intptr_t address = (intptr_t)_Unwind_GetIPInfo(frame, &is_exact) - (intptr_t)&boardfuzz_take_sample;
    /* A return address may be the next line's. */
    sample->length += sprintf(sample->text + sample->length, "%lld ", (long long)address - !is_exact);
    return sample->length + LONGEST_ADDRESS < LONGEST_SAMPLE ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void boardfuzz_take_sample(int number) {
    struct sample sample;
    (void)number;
    sample.length = 0;
    _Unwind_Backtrace(add_frame, &sample);
    sample.text[sample.length++] = '\n';
    /* Programs do define their own `write` and `open`. */
    syscall(SYS_write, samples_file, sample.text, sample.length);
}

/* With a priority, this would run before a static program has told the unwinder of its frames. */
__attribute__((constructor)) static void start_sampling(void) {
    struct itimerval period = {{0, MICROSECONDS}, {0, MICROSECONDS}};
    const char *path = getenv("BOARDFUZZ_SAMPLES");
    if (!path) return;
    samples_file = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_APPEND);
    /* The unwinder allocates when it is first used, which a signal handler may not. */
    boardfuzz_take_sample(0);
    signal(SIGPROF, boardfuzz_take_sample);
    setitimer(ITIMER_PROF, &period, NULL);
}
