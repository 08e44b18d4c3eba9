/* Runs a subject on many cases in one process.
 *
 *   driver answer < BATCH    prints each answer
 *   driver compare < BATCH   prints "NUMBER wrong|crash|hang" for the first failure, if any
 *
 * A batch is a run of records: expected answer (int16), length (uint16), then the case.
 */
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>

#include "subjects/subject.h"

/* Processor time, so that a busy machine makes no false hang. A case needs under 1 ms. */
enum { TICK_MICROSECONDS = 20000, TICKS_TO_HANG = 3 };

static sigjmp_buf failure;
static volatile sig_atomic_t ticks_in_case;
static volatile long case_number;

static void on_crash(int signal_number) { siglongjmp(failure, signal_number); }

static void on_tick(int signal_number) {
    if (++ticks_in_case >= TICKS_TO_HANG) siglongjmp(failure, signal_number);
}

static void watch_for_failures(void) {
    const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) signal(crashes[i], on_crash);
    signal(SIGVTALRM, on_tick);
    const struct itimerval tick = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    setitimer(ITIMER_VIRTUAL, &tick, NULL);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int signal_number = sigsetjmp(failure, 0);
    if (signal_number) {
        printf("%ld %s\n", case_number, signal_number == SIGVTALRM ? "hang" : "crash");
        return 0;
    }
    watch_for_failures();

    const int comparing = strcmp(argv[1], "compare") == 0;
    struct {
        int16_t expected;
        uint16_t length;
    } header;
    unsigned char input[256];
    for (; fread(&header, sizeof header, 1, stdin) == 1; case_number++) {
        if (header.length > sizeof input || fread(input, header.length, 1, stdin) != 1) return 2;
        ticks_in_case = 0;
        load(input);
        int answer = solve();
        if (!comparing) {
            printf("%d\n", answer);
        } else if (answer != header.expected) {
            printf("%ld wrong\n", case_number);
            break;
        }
    }
    return 0;
}
