// Past a failed `ensure` a validator may crash or spin, and what it has read still counts.
#ifndef BOARDFUZZ_TRAPS
#define BOARDFUZZ_TRAPS
#include <csignal>
#include <initializer_list>
#ifdef _WIN32
#include <process.h>
#else
#include <sys/time.h>
#endif

namespace boardfuzz {

inline void on_crash(int);
inline void on_spinning(int);

#ifdef _WIN32
// Not from <windows.h>, whose macros would take many of the validator's names.
extern "C" void *own_process() __asm__("GetCurrentProcess");
extern "C" int process_times(void *, long long *, long long *, long long *, long long *user)
    __asm__("GetProcessTimes");
extern "C" void sleep_for_milliseconds(unsigned) __asm__("Sleep");

inline void watch_the_clock(void *seconds) {
    const long long ticks_a_second = 10000000;
    long long unused, user = 0;
    while (user < (long long)seconds * ticks_a_second) {
        sleep_for_milliseconds(50);
        process_times(own_process(), &unused, &unused, &unused, &user);
    }
    on_spinning(0);
}

inline void set_system_traps(long long seconds) { _beginthread(watch_the_clock, 0, (void *)seconds); }
#else
inline void set_system_traps(long long seconds) {
    std::signal(SIGBUS, on_crash);
    std::signal(SIGTRAP, on_crash);
    std::signal(SIGVTALRM, on_spinning);
    itimerval patience = {};
    patience.it_value.tv_sec = seconds;
    setitimer(ITIMER_VIRTUAL, &patience, nullptr);
}
#endif

// It counts as spinning after so many seconds of processor time.
inline void set_traps(long long seconds) {
    for (int number : {SIGSEGV, SIGABRT, SIGFPE, SIGILL}) std::signal(number, on_crash);
    set_system_traps(seconds);
}

}  // namespace boardfuzz
#endif
