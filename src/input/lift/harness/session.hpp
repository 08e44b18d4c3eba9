// One run of a validator: the script that it is given, and the report of what it read.
// `script.rs` and `report.rs` are the other side of both.
#ifndef BOARDFUZZ_SESSION
#define BOARDFUZZ_SESSION
#include <cstdio>
#include <cstring>

#include "pattern.hpp"
#include "traps.hpp"

namespace boardfuzz {

typedef __int128 Wide;
typedef unsigned long long Key;

inline std::string decimal(Wide value) {
    char digits[48], *end = digits + sizeof digits, *start = end;
    // Every bound fits in 64 bits and a sign.
    unsigned long long rest = value < 0 ? -value : value;
    do *--start = '0' + rest % 10;
    while (rest /= 10);
    if (value < 0) *--start = '-';
    return std::string(start, end);
}

// Passes over a decimal point.
inline Wide integer(const char *text) {
    bool is_negative = *text == '-';
    Wide value = 0;
    for (text += is_negative; (*text >= '0' && *text <= '9') || *text == '.'; text++) {
        if (*text != '.' && value >> 100 == 0) value = value * 10 + (*text - '0');
    }
    return is_negative ? -value : value;
}

// The reads of a site between two reads of an earlier size.
struct Block {
    long long count, lines;
    Wide low, high;
};

// How a value must compare with the latest one of another site.
struct Tie {
    char relation;
    struct Site *other;
};

// One place in the validator that reads.
struct Site {
    Key key = 0;
    Site *next = nullptr, *next_read = nullptr;

    bool is_size = false, wraps = false;
    std::vector<Tie> ties;
    const char *sentinel = "";
    // Lines that end in a NUL. They start over when they run out.
    const char *wishes = nullptr, *wish = nullptr, *wishes_end = nullptr;

    char kind = 0;
    std::string name, alphabet, source, values;
    Pattern pattern;
    std::vector<Block> blocks;
    bool starts_line = false, is_block_over = true, was_least = false, was_most = false;
    long long count = 0, amount = 0, latest_read = 0, latest_line = -1;
    Wide latest = 0;

    const char *next_wish() {
        if (wishes == wishes_end) return nullptr;
        if (wish == wishes_end) wish = wishes;
        const char *taken = wish;
        wish += std::strlen(wish) + 1;
        return taken;
    }
};

struct Session {
    enum Mode { SKETCH = 's', WRITE = 'w', TRACE = 't', MEASURE = 'm' };
    char mode;
    std::string script, input, failures;
    // What is left of the script, and then of the input that follows it.
    char *rest;
    long long most_bytes, bytes = 0, reads = 0, line = 0, latest_line = -1;
    Site *sites = nullptr, *first_read = nullptr, **after_last_read = &first_read;
    std::vector<int> failed_lines;
    bool has_ended = false;

    bool is_reading() const { return mode == TRACE || mode == MEASURE; }

    char *script_line() {
        char *start = rest;
        rest += std::strcspn(rest, "\n");
        if (*rest) *rest++ = '\0';
        return start;
    }

    long long script_number() { return (long long)integer(script_line()); }

    Site &site(Key key) {
        for (Site *site = sites; site; site = site->next) {
            if (site->key == key) return *site;
        }
        Site *added = new Site;
        added->key = key;
        added->next = sites;
        return *(sites = added);
    }

    void load() {
        char chunk[1 << 14];
        while (size_t size = std::fread(chunk, 1, sizeof chunk, stdin)) script.append(chunk, size);
        rest = &script[0];
        mode = *script_line();
        most_bytes = script_number();
        for (long long tracks = script_number(); tracks > 0; tracks--) {
            Site &track = site(script_number());
            track.is_size = script_number();
            track.wraps = script_number();
            track.sentinel = script_line();
            for (long long ties = script_number(); ties > 0; ties--) {
                char relation = *script_line();
                track.ties.push_back({relation, &site(script_number())});
            }
            long long wishes = script_number();
            track.wishes = track.wish = rest;
            for (; wishes > 0; wishes--) script_line();
            track.wishes_end = rest;
        }
    }

    void note(Site &site, Wide low, Wide high, Wide value, long long amount) {
        if (site.count++ == 0) {
            site.starts_line = latest_line != line;
            *after_last_read = &site;
            after_last_read = &site.next_read;
        }
        if (site.is_block_over) site.blocks.push_back({0, 0, low, high});
        Block &block = site.blocks.back();
        block.lines += site.latest_line != line || block.count == 0;
        block.count++;
        if (low < block.low) block.low = low;
        if (high > block.high) block.high = high;
        site.is_block_over = false;
        site.amount += amount;
        site.latest = value;
        site.latest_read = ++reads;
        site.latest_line = latest_line = line;
        for (Site *later = site.next_read; site.is_size && later; later = later->next_read) {
            later->is_block_over = true;
        }
        // A loop may ask for the end of the input again and again, and write nothing.
        if (reads > 2 * most_bytes) finish("overflow");
    }

    void write(const std::string &text) {
        bytes += text.size();
        if (bytes > most_bytes) finish("overflow");
        if (mode == WRITE) input += text;
    }

    // The run goes on, so that one report has all the counts and all the complaints.
    void fail(int source_line, const char *condition) {
        if (is_reading()) finish("crashed");
        for (int failed : failed_lines) {
            if (failed == source_line) return;
        }
        failed_lines.push_back(source_line);
        failures += "failure " + decimal(source_line) + " " + decimal(reads) + " ";
        failures.append(condition).append("\n");
        for (Site *site = first_read; site; site = site->next_read) {
            char text[128];
            std::snprintf(text, sizeof text, "suspect %llu %lld %lld %d\n", site->key, site->count,
                          site->latest_read, site->latest_line == latest_line);
            failures += text;
        }
    }

    [[noreturn]] void finish(const char *how) {
        std::printf("\nend %s %lld\n", how, bytes);
        for (Site *site = first_read; site; site = site->next_read) {
            std::printf("site %llu %c %d %lld %d %d %s\nalphabet %s\n", site->key, site->kind,
                        site->starts_line, site->amount, site->was_least, site->was_most,
                        site->name.c_str(), site->alphabet.c_str());
            for (const Block &block : site->blocks) {
                std::printf("block %lld %lld %s %s\n", block.count, block.lines,
                            decimal(block.low).c_str(), decimal(block.high).c_str());
            }
            std::fputs(site->values.c_str(), stdout);
        }
        std::printf("%sinput\n", failures.c_str());
        if (failures.empty() && !std::strcmp(how, "complete")) std::fputs(input.c_str(), stdout);
        std::fflush(stdout);
        std::_Exit(0);
    }
};

inline Session &session();

inline void on_exit_of_main() { session().finish("complete"); }
inline void on_crash(int) { session().finish("crashed"); }
inline void on_spinning(int) { session().finish("stuck"); }

__attribute__((noinline)) inline Session *start_session() {
    Session *started = new Session;
    started->load();
    std::atexit(on_exit_of_main);
    set_traps(started->most_bytes > 1 << 20 ? 5 : 1);
    return started;
}

inline Session &session() {
    static Session *only = start_session();
    return *only;
}

}  // namespace boardfuzz
#endif
