// What a validator expects of testlib.h, on top of the recorder.
#pragma once
#define BOARDFUZZ_INTERFACE
#include <climits>
#include <cmath>
#include <cstdarg>
#include <limits>

#include "recorder.hpp"

namespace boardfuzz {

// A function, since the condition may hold commas that a macro would split it at.
template <class Condition, class... Message>
void check(int place, const Condition &holds, const Message &...) {
    recorder().check(static_cast<bool>(holds), place);
}

// A name or a pattern, however it is given.
struct Text {
    const char *letters;
    Text(const char *text = "") : letters(text) {}
    Text(const std::string &text) : letters(text.c_str()) {}
};

}  // namespace boardfuzz

struct pattern : std::string {
    explicit pattern(const std::string &text) : std::string(text) {}
    bool matches(const std::string &text) const {
        return boardfuzz::Pattern::parse(*this, false).matches(text);
    }
    std::string src() const { return *this; }
};

#define BOARDFUZZ_LIST(Type, many, one, is_spaced)                           \
    template <class... Arguments>                                            \
    std::vector<Type> many(int count, const Arguments &...arguments) {       \
        std::vector<Type> values;                                            \
        for (int index = 0; index < count; index++) {                        \
            if (index > 0 && is_spaced) readSpace();                         \
            values.push_back(one(arguments...));                             \
        }                                                                    \
        return values;                                                       \
    }

#define BOARDFUZZ_WHOLE(Type, one, many)                                                         \
    Type one(Type low = std::numeric_limits<Type>::min(),                                        \
             Type high = std::numeric_limits<Type>::max(), Text name = {}, int = 1) {            \
        return (Type)boardfuzz::recorder().number(place, name.letters, low, high, 0);            \
    }                                                                                            \
    BOARDFUZZ_LIST(Type, many, one, true)

#define BOARDFUZZ_REAL(one, strict)                                                              \
    double one(double low = -1e9, double high = 1e9, Text name = {}, int = 1) {                  \
        return strict(low, high, 0, 6, name);                                                    \
    }                                                                                            \
    double strict(double low, double high, int fewest, int most, Text name = {}, int = 1) {      \
        int places = std::max(fewest, std::min(most, 6));                                        \
        double unit = std::pow(10.0, places);                                                    \
        long long least = std::ceil(std::max(low * unit - 1e-6, -1e18));                         \
        long long greatest = std::floor(std::min(high * unit + 1e-6, 1e18));                     \
        return boardfuzz::recorder().number(place, name.letters, least, greatest, places) / unit; \
    }                                                                                            \
    BOARDFUZZ_LIST(double, one##s, one, true)                                                    \
    BOARDFUZZ_LIST(double, strict##s, strict, true)

#define BOARDFUZZ_WORD(one, extent)                                                              \
    std::string one(Text form = "[^]*", Text name = {}, int = 1) {                               \
        std::string text = boardfuzz::recorder().word(place, name.letters, form.letters, extent); \
        if (extent == boardfuzz::LINE) readEoln();                                               \
        return text;                                                                             \
    }                                                                                            \
    BOARDFUZZ_LIST(std::string, one##s, one, extent != boardfuzz::LINE)

struct InStream {
    typedef boardfuzz::Text Text;
    int place;
    bool strict;

    BOARDFUZZ_WHOLE(int, readInt, readInts)
    BOARDFUZZ_WHOLE(int, readInteger, readIntegers)
    BOARDFUZZ_WHOLE(long long, readLong, readLongs)
    BOARDFUZZ_WHOLE(unsigned long long, readUnsignedLong, readUnsignedLongs)
    BOARDFUZZ_REAL(readDouble, readStrictDouble)
    BOARDFUZZ_REAL(readReal, readStrictReal)
    BOARDFUZZ_WORD(readToken, boardfuzz::TOKEN)
    BOARDFUZZ_WORD(readWord, boardfuzz::TOKEN)
    BOARDFUZZ_WORD(readLine, boardfuzz::LINE)
    BOARDFUZZ_WORD(readString, boardfuzz::LINE)

    char readChar() { return boardfuzz::recorder().word(place, "", "[^]", boardfuzz::LETTER)[0]; }
    char readChar(char wanted) { return boardfuzz::recorder().exactly(place, wanted), wanted; }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {
        if (boardfuzz::recorder().is_given && !eof()) boardfuzz::recorder().stop("rejected");
    }
    void skipBlanks() {
        char *&rest = boardfuzz::recorder().rest;
        rest += std::strspn(rest, " \t\r\n");
    }
    bool eof() { return boardfuzz::recorder().is_at_end(true); }
    bool seekEof() { return skipBlanks(), eof(); }
    // Validators peek to learn whether a line goes on.
    char curChar() { return boardfuzz::recorder().is_at_end(false) ? '\n' : ' '; }
    bool eoln() { return curChar() == '\n' && readChar('\n'); }
    void setTestCase(int) {}
};

namespace boardfuzz {
template <int place>
InStream stream = {place, true};
}

// Each mention of the input is a stream of its own, which tells the places that read apart.
#define inf boardfuzz::stream<__COUNTER__>
#define ensuref(...) boardfuzz::check(__COUNTER__, __VA_ARGS__)
#define ensure(...) ensuref((__VA_ARGS__))
#define quitf(...) ensuref(false)
#define quit(...) ensuref(false)
#define quitif(condition, ...) ensuref(!(condition))
#undef assert
#define assert ensure

inline void registerValidation(int = 0, char ** = nullptr) { boardfuzz::recorder(); }
inline void setTestCase(int) {}
inline void unsetTestCase() {}

inline std::string format(boardfuzz::Text form, ...) {
    char text[1 << 12];
    va_list arguments;
    va_start(arguments, form);
    std::vsnprintf(text, sizeof text, form.letters, arguments);
    va_end(arguments);
    return text;
}

template <class Number>
std::string vtos(const Number &number) { return std::to_string(number); }
template <class Number>
std::string toString(const Number &number) { return std::to_string(number); }
inline std::string compress(const std::string &text) { return text; }
inline long long stringToLongLong(InStream &, boardfuzz::Text text) {
    return std::atoll(text.letters);
}

inline std::string trim(const std::string &text) {
    size_t first = text.find_first_not_of(" \t\r\n"), last = text.find_last_not_of(" \t\r\n");
    return first == text.npos ? "" : text.substr(first, last - first + 1);
}
