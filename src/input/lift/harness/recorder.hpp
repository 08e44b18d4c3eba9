// One run of a validator, which reads a given input or values that are made up on the spot. It
// prints what was read and which checks failed. `harness.rs` and `trace.rs` are the other side.
#pragma once
#include <cstdio>
#include <cstring>

#include "pattern.hpp"

namespace boardfuzz {

typedef __int128 Wide;
enum Extent { LETTER = 'c', TOKEN = 't', LINE = 'l' };

inline std::string decimal(Wide value) {
    return value < 0 ? std::to_string((long long)value) : std::to_string((unsigned long long)value);
}

// One place in the validator that reads.
struct Site {
    long long key = 0, reads = 0;
    // 'n' fixes its number or length, and 'w' its word.
    char pin = 0;
    std::string pinned, source;
    Pattern pattern;
};

struct Recorder {
    std::string script, ending;
    char *rest;
    long long is_given, shown, persists, seed, offset, spread, patience, most_work, most_sites;
    long long work = 0, sites_read = 0;
    std::vector<std::string> words;
    std::vector<Site *> sites;
    std::vector<long long> reached, failed;
    bool has_ended = false;

    Recorder() {
        char chunk[1 << 14];
        while (size_t size = std::fread(chunk, 1, sizeof chunk, stdin)) script.append(chunk, size);
        rest = &script[0];
        auto line = [&] { std::string text = take_until("\n"); return rest++, text; };
        auto number = [&] { return std::atoll(line().c_str()); };
        for (long long *field : {&is_given, &shown, &persists, &seed, &offset, &spread, &patience,
                                 &most_work, &most_sites}) *field = number();
        ending = line();
        for (long long left = number(); left > 0; left--) words.push_back(line());
        for (long long left = number(); left > 0; left--) {
            Site &pinned = site(number());
            pinned.pin = *rest++;
            pinned.pinned = line();
        }
        std::atexit([] { std::puts("\nend"); });
    }

    std::string take_until(const char *stops) {
        char *start = rest;
        return std::string(start, rest += std::strcspn(rest, stops));
    }

    Site &site(long long key) {
        for (Site *known : sites) if (known->key == key) return *known;
        sites.push_back(new Site);
        sites.back()->key = key;
        return *sites.back();
    }

    // Names such as `a_17` are one variable, so digits do not count.
    Site &site(unsigned key, const char *name) {
        for (; *name; name++) if (*name < '0' || *name > '9') key = (key * 1000003) ^ *name;
        return site(key + (1LL << 32));
    }

    // A number below the bound. A run with no spread leaves nothing to chance.
    unsigned long long operator()(unsigned long long bound) {
        if (!spread) return 0;
        unsigned long long bits = seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
        return ((bits ^ bits >> 31) * 0x94d049bb133111ebULL >> 8) % bound;
    }

    [[noreturn]] void stop(const char *why) {
        std::printf("\n%s\n", why);
        std::fflush(stdout);
        std::_Exit(0);
    }

    // The run goes on, so that one trace has the whole layout and every complaint.
    void check(bool holds, long long key) {
        auto is_new = [&](std::vector<long long> &keys) {
            return !std::count(keys.begin(), keys.end(), key) && (keys.push_back(key), true);
        };
        if ((is_given || shown == 1) && is_new(reached)) std::printf("\nreached\t%lld\n", key);
        if (holds) return;
        bool is_first = is_new(failed);
        if (is_first || shown == OPEN) std::printf("\nfailed\t%lld\n", key);
        // What follows may crash.
        if (is_first) std::fflush(stdout);
        if (!persists) stop("rejected");
    }

    void spend(long long amount) {
        if ((work += amount) > most_work) stop("overflow");
    }

    // A value near 0, so that lists stay short. In the end it is one that may be a sentinel.
    Wide made_up(const Site &at, Wide low, Wide high) {
        if (at.pin == 'n') return std::atoll(at.pinned.c_str());
        Wide value = std::max<Wide>(low, spread ? 0 : 1) + offset;
        if (high > value) value += (*this)(std::min<Wide>(high - value, spread) + 1);
        if (work > patience) value = std::atoll(ending.c_str());
        return std::max(low, std::min(value, high));
    }

    void show(Site &at, char kind, Wide low, Wide high, const char *name, const std::string &form,
              const std::string &text) {
        std::printf("%c\t%lld\t%s\t%s\t%.*s\t%.*s\t%s\n", kind, at.key, decimal(low).c_str(),
                    decimal(high).c_str(), (int)std::strcspn(name, "\t\r\n"), name,
                    (int)std::strcspn(form.c_str(), "\t\r\n"), form.c_str(), text.c_str());
        if (at.reads == 1 && ++sites_read == most_sites) stop("seen");
    }

    // A real number is a whole one in units of its last place.
    Wide number(int place, const char *name, Wide low, Wide high, int places) {
        Site &at = site(place, name);
        Wide value = 0;
        std::string text = is_given ? take_until(" \r\n") : "";
        if (is_given ? text.empty() : has_ended) stop("rejected");
        if (is_given) {
            std::string digits = text + (text.find('.') == text.npos ? "." : "");
            digits.resize(digits.find('.') + 1 + places, '0');
            for (char digit : digits) {
                if (digit >= '0' && value >> 100 == 0) value = value * 10 + digit - '0';
            }
            if (text[0] == '-') value = -value;
        } else {
            value = made_up(at, low, high);
        }
        if (at.reads++ < shown) {
            show(at, 'n', low, high, name, decimal(places), is_given ? text : decimal(value));
        }
        spend(1);
        check(low <= value && value <= high, at.key);
        return value;
    }

    std::string word(int place, const char *name, const char *source, Extent extent) {
        Site &at = site(place, name);
        if (at.source != source) at.pattern = Pattern::parse(at.source = source, extent != LINE);
        Wide low = std::max<Wide>(at.pattern.length(false), extent != LINE);
        Wide high = at.pattern.length(true);
        if (is_given ? !*rest : has_ended) stop("rejected");
        std::string text;
        if (is_given) {
            text = extent == LETTER ? std::string(1, *rest++)
                                    : take_until(extent == TOKEN ? " \r\n" : "\r\n");
        } else if (at.pin == 'w') {
            text = extent == LETTER ? at.pinned.substr(0, 1) : at.pinned;
        } else {
            bool is_quoted = !at.pin && !words.empty() && (*this)(2);
            for (int tries = 0; is_quoted && tries < 8 && !at.pattern.matches(text); tries++) {
                text = words[(*this)(words.size())];
            }
            if (work > patience) text = ending;
            if (text.empty() || !at.pattern.matches(text)) {
                text.clear();
                at.pattern.spell(text, std::min<Wide>(made_up(at, low, high), most_work), *this);
            }
        }
        if (at.reads++ < shown) show(at, extent, low, high, name, source, text);
        spend(1 + text.size() / 4);
        check(at.pattern.matches(text), at.key);
        return text;
    }

    void exactly(int place, char wanted) {
        if (is_given) rest += wanted == '\n' && *rest == '\r';
        if (is_given && *rest++ != wanted) stop("rejected");
        if (shown == OPEN) std::printf("=\t%d\t%d\n", place, wanted), spend(wanted == '\n');
    }

    bool is_at_end(bool of_input) {
        if (is_given) return !*rest || (!of_input && (*rest == '\n' || *rest == '\r'));
        spend(1);
        bool ends = has_ended || (work > 1 && (*this)(4) == 0);
        has_ended |= ends && of_input;
        return ends;
    }
};

inline Recorder &recorder() {
    static Recorder *only = new Recorder;
    return *only;
}

}  // namespace boardfuzz
