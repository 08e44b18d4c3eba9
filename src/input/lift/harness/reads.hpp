// Each kind of read. It takes the script's wish and fits that to its bounds, or else it reads a
// given input. It chooses no shapes.
#ifndef BOARDFUZZ_READS
#define BOARDFUZZ_READS
#include "session.hpp"

namespace boardfuzz {

// What a site gives while the script has nothing for it: a small size, and seldom a sentinel.
const int PLAIN_NUMBER = 3;

// Names such as `a_17` are one variable, so digits do not count.
inline Site &site_at(int line, const char *name, char kind) {
    Key key = mixed(mixed(mixed(14695981039346656037ULL, kind), line), line >> 8);
    for (const char *letter = name; *letter; letter++) {
        if (*letter < '0' || *letter > '9') key = mixed(key, *letter);
    }
    Site &site = session().site(key >> 1);
    if (!site.kind) {
        site.kind = kind;
        site.name.assign(name, std::strcspn(name, "\r\n"));
        if (!*name) site.name = "the value on line " + decimal(line);
    }
    return site;
}

inline void apply_ties(const Site &site, Wide &low, Wide &high) {
    for (const Tie &tie : site.ties) {
        if (tie.other->count == 0 || tie.relation == '!') continue;
        Wide other = tie.other->latest, least = low, most = high;
        if (std::strchr("=G>", tie.relation)) least = other + (tie.relation == '>');
        if (std::strchr("=L<", tie.relation)) most = other - (tie.relation == '<');
        if (least > low) low = least < high ? least : high;
        if (most < high) high = most > low ? most : low;
    }
}

inline Wide fitted(const Site &site, Wide value, Wide low, Wide high) {
    if (value < low) value = site.wraps ? high - (low - value - 1) % (high - low + 1) : low;
    if (value > high) value = site.wraps ? low + (value - high - 1) % (high - low + 1) : high;
    for (const Tie &tie : site.ties) {
        if (tie.relation == '!' && tie.other->count > 0 && value == tie.other->latest) {
            value = value < high ? value + 1 : low;
        }
    }
    return value;
}

inline std::string take_until(const char *stops) {
    char *&rest = session().rest, *start = rest;
    rest += std::strcspn(rest, stops);
    return std::string(start, rest);
}

inline void note_found(Site &site, Wide low, Wide high, Wide value, const std::string &text) {
    site.was_least |= value == low;
    site.was_most |= value == high;
    if (session().mode == Session::TRACE) site.values += "value " + text + "\n";
}

inline std::string with_point(Wide value, int decimals) {
    std::string text = decimal(value < 0 ? -value : value);
    if ((int)text.size() <= decimals) text.insert(0, decimals + 1 - text.size(), '0');
    return (value < 0 ? "-" : "") + text.insert(text.size() - decimals, ".");
}

// A real number is a whole one in units of its last decimal.
__attribute__((noinline)) inline Wide read_number(Wide low, Wide high, int decimals,
                                                  const char *name, int line) {
    Session &run = session();
    Site &site = site_at(line, name, 'n');
    if (low > high || run.has_ended) {
        run.fail(line, "");
        high = low;
    }
    Wide value;
    if (run.is_reading()) {
        std::string text = take_until(" \r\n");
        if (text.empty()) run.fail(line, "");
        if (decimals > 0) {
            if (text.find('.') == std::string::npos) text += '.';
            text.resize(text.find('.') + 1 + decimals, '0');
        }
        value = integer(text.c_str());
        if (value < low || value > high) run.fail(line, "");
        note_found(site, low, high, value, decimal(value));
    } else {
        const char *wish = site.next_wish();
        if (!wish || std::strcmp(wish, site.sentinel)) apply_ties(site, low, high);
        value = wish ? integer(wish) : PLAIN_NUMBER;
        if (!wish || std::strcmp(wish, site.sentinel) || value < low || value > high) {
            value = fitted(site, value, low, high);
        }
        run.write(decimals > 0 ? with_point(value, decimals) : decimal(value));
    }
    run.note(site, low, high, value, 1);
    return value;
}

inline std::string fitted_word(const Site &site, const std::string &wish, long long length) {
    if (length > session().most_bytes) session().finish("overflow");
    if ((long long)wish.size() == length && site.pattern.match(wish, 0) == length) return wish;
    unsigned long long hash = 0;
    for (char letter : wish) hash = mixed(hash, letter);
    long long spare = length - site.pattern.least_length();
    std::string text;
    site.pattern.spell(wish, spare, hash, text);
    return text;
}

enum Extent { LETTER, TOKEN, LINE };

__attribute__((noinline)) inline std::string read_word(const std::string &pattern, Extent extent,
                                                       const char *name, int line) {
    Session &run = session();
    Site &site = site_at(line, name, 'w');
    if (site.count == 0 || site.source != pattern) {
        site.source = pattern;
        site.pattern = PatternParser(pattern, extent == TOKEN).choice();
        site.pattern.add_letters_to(site.alphabet);
        site.kind = site.pattern.kind == Pattern::LETTERS ? 'w' : 'p';
    }
    Wide low = site.pattern.least_length(), high = site.pattern.most_length();
    if (extent == TOKEN && low == 0 && high > 0) low = 1;
    if (run.has_ended) run.fail(line, "");
    std::string text;
    if (run.is_reading()) {
        if (!*run.rest) run.fail(line, "");
        text = extent == LETTER ? std::string(1, *run.rest++)
                                : take_until(extent == TOKEN ? " \r\n" : "\r\n");
        note_found(site, low, high, text.size(), text == "\n" ? "" : text);
    } else {
        const char *wish = site.next_wish();
        if (!wish || !*wish || std::strcmp(wish, site.sentinel)) apply_ties(site, low, high);
        Wide length = wish ? std::strlen(wish) : PLAIN_NUMBER;
        length = length < low ? low : length > high ? high : length;
        text = fitted_word(site, wish ? wish : "", length);
        run.write(text);
    }
    run.note(site, low, high, text.size(), text.size());
    return text;
}

__attribute__((noinline)) inline void read_exactly(char wanted, int line) {
    Session &run = session();
    if (!run.is_reading()) {
        run.write(std::string(1, wanted));
    } else {
        run.rest += wanted == '\n' && *run.rest == '\r';
        if (*run.rest != wanted) run.fail(line, "");
        run.rest++;
    }
    run.line += wanted == '\n';
}

// Whether the input, or the line, ends here: a number that is 1 if so, and is not written.
__attribute__((noinline)) inline bool read_end(bool of_input, int line) {
    Session &run = session();
    if (run.has_ended) return true;
    Site &site = site_at(line, "the end", 'e');
    bool ends;
    if (run.is_reading()) {
        ends = !*run.rest || (!of_input && (*run.rest == '\n' || *run.rest == '\r'));
        note_found(site, 0, 1, ends, decimal(ends));
    } else {
        const char *wish = site.next_wish();
        ends = wish ? integer(wish) == 1 : site.count >= PLAIN_NUMBER;
    }
    run.note(site, 0, 1, ends, 1);
    run.has_ended = ends && of_input;
    return ends;
}

inline void skip_blanks() {
    if (session().is_reading()) session().rest += std::strspn(session().rest, " \t\r\n");
}

}  // namespace boardfuzz
#endif
