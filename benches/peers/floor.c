/* The least that a case can cost: on each core, three bare fork servers of an empty static program
 * are asked in turn. It prints the cases a second.  Usage: floor SECONDS */
#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PROGRAMS = 3 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static void serve(int requests, int replies) {
    char byte;
    while (read(requests, &byte, 1) == 1 && byte) {
        if (fork() == 0) exit(0);
        if (wait(NULL) < 0 || write(replies, &byte, 1) != 1) break;
    }
    _exit(0);
}

static long count_cases(double seconds) {
    int requests[PROGRAMS][2], replies[PROGRAMS][2];
    for (int i = 0; i < PROGRAMS; i++) {
        if (pipe(requests[i]) || pipe(replies[i])) exit(1);
        if (fork() == 0) serve(requests[i][0], replies[i][1]);
    }
    long cases = 0;
    char byte = 1;
    for (double end = now() + seconds; now() < end; cases++)
        for (int i = 0; i < PROGRAMS; i++)
            if (write(requests[i][1], &byte, 1) != 1 || read(replies[i][0], &byte, 1) != 1) exit(1);
    for (int i = 0; i < PROGRAMS; i++)
        if (write(requests[i][1], "", 1) != 1) exit(1);
    return cases;
}

int main(int argc, char **argv) {
    int counts[2];
    cpu_set_t allowed;
    if (argc != 2 || pipe(counts) || sched_getaffinity(0, sizeof allowed, &allowed)) return 1;
    double seconds = atof(argv[1]);
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (!CPU_ISSET(core, &allowed) || fork() != 0) continue;
        cpu_set_t own;
        CPU_ZERO(&own);
        CPU_SET(core, &own);
        sched_setaffinity(0, sizeof own, &own);
        long cases = count_cases(seconds);
        _exit(write(counts[1], &cases, sizeof cases) != sizeof cases);
    }
    close(counts[1]);
    long cases, total = 0;
    while (read(counts[0], &cases, sizeof cases) == sizeof cases) total += cases;
    printf("%f\n", total / seconds);
}
