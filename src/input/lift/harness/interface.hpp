// What a validator expects of testlib.h, on top of reads that make values.
#ifndef BOARDFUZZ_INTERFACE
#define BOARDFUZZ_INTERFACE
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "reads.hpp"

#define BOARDFUZZ_CHECK(condition, text) \
    ((condition) ? (void)0 : boardfuzz::session().fail(__LINE__, text))
#define ensure(...) BOARDFUZZ_CHECK((__VA_ARGS__), #__VA_ARGS__)
#define ensuref(...) boardfuzz::check(__LINE__, #__VA_ARGS__, __VA_ARGS__)
#define quitf(...) boardfuzz::session().fail(__LINE__, "")
#define quit(...) boardfuzz::session().fail(__LINE__, "")
#define quitif(condition, ...) BOARDFUZZ_CHECK(!(condition), #condition)

namespace boardfuzz {

// A function, since the condition may hold commas that a macro would split it at.
template <class Condition, class... Message>
void check(int line, const char *text, const Condition &holds, const Message &...) {
    if (!holds) session().fail(line, text);
}

// A name or a pattern, however it is given.
struct Text {
    const char *letters;
    Text(const char *text = "") : letters(text) {}
    Text(const std::string &text) : letters(text.c_str()) {}
};

// Of the validator's call. A type of its own, so that no argument is taken for it.
struct Line {
    int number;
    explicit Line(int line) : number(line) {}
};

}  // namespace boardfuzz

class pattern {
    std::string source;
    boardfuzz::Pattern parsed;

public:
    explicit pattern(const std::string &text)
        : source(text), parsed(boardfuzz::PatternParser(text, false).choice()) {}
    bool matches(const std::string &text) const {
        return parsed.match(text, 0) == (long long)text.size();
    }
    const std::string &src() const { return source; }
};

#define BOARDFUZZ_HERE boardfuzz::Line line = boardfuzz::Line(__builtin_LINE())
#define BOARDFUZZ_NAMED boardfuzz::Text name = {}, BOARDFUZZ_HERE

#define BOARDFUZZ_WHOLE(Type, one, many)                                                     \
    Type one(BOARDFUZZ_HERE) {                                                               \
        typedef std::numeric_limits<Type> Limits;                                            \
        return one(Limits::min(), Limits::max(), "", line);                                  \
    }                                                                                        \
    Type one(Type low, Type high, BOARDFUZZ_NAMED) {                                         \
        return (Type)boardfuzz::read_number(low, high, 0, name.letters, line.number);        \
    }                                                                                        \
    std::vector<Type> many(int count, Type low, Type high, boardfuzz::Text name = {},        \
                           int = 1, BOARDFUZZ_HERE) {                                        \
        return several<Type>(count, line, [&] { return one(low, high, name, line); });       \
    }                                                                                        \
    std::vector<Type> many(int count, BOARDFUZZ_HERE) {                                      \
        return several<Type>(count, line, [&] { return one(line); });                        \
    }

#define BOARDFUZZ_REAL(one, many, strict)                                                    \
    double one(BOARDFUZZ_HERE) { return one(-1e9, 1e9, "", line); }                          \
    double one(double low, double high, BOARDFUZZ_NAMED) {                                   \
        return strict(low, high, 0, 6, name, line);                                          \
    }                                                                                        \
    double strict(double low, double high, int fewest, int most, BOARDFUZZ_NAMED) {          \
        return real(low, high, std::max(fewest, std::min(most, 2)), name, line);             \
    }                                                                                        \
    std::vector<double> many(int count, double low, double high, BOARDFUZZ_NAMED) {          \
        return several<double>(count, line, [&] { return one(low, high, name, line); });     \
    }

#define BOARDFUZZ_WORD(one, many, extent)                                                    \
    std::string one(BOARDFUZZ_HERE) { return one("[^]*", "", line); }                        \
    std::string one(boardfuzz::Text form, BOARDFUZZ_NAMED) {                                 \
        return word(form, boardfuzz::extent, name, line);                                    \
    }                                                                                        \
    std::string one(const pattern &form, BOARDFUZZ_NAMED) {                                  \
        return one(form.src(), name, line);                                                  \
    }                                                                                        \
    std::vector<std::string> many(int count, boardfuzz::Text form = "[^]*", BOARDFUZZ_NAMED) { \
        return several<std::string>(count, line, [&] { return one(form, name, line); },      \
                                    boardfuzz::extent != boardfuzz::LINE);                   \
    }

struct InStream {
    bool strict = true;

    BOARDFUZZ_WHOLE(int, readInt, readInts)
    BOARDFUZZ_WHOLE(int, readInteger, readIntegers)
    BOARDFUZZ_WHOLE(long long, readLong, readLongs)
    BOARDFUZZ_WHOLE(unsigned long long, readUnsignedLong, readUnsignedLongs)
    BOARDFUZZ_REAL(readDouble, readDoubles, readStrictDouble)
    BOARDFUZZ_REAL(readReal, readReals, readStrictReal)
    BOARDFUZZ_WORD(readToken, readTokens, TOKEN)
    BOARDFUZZ_WORD(readWord, readWords, TOKEN)
    BOARDFUZZ_WORD(readLine, readLines, LINE)
    BOARDFUZZ_WORD(readString, readStrings, LINE)

    char readChar(BOARDFUZZ_HERE) { return word("[^]", boardfuzz::LETTER, "", line)[0]; }
    char readChar(char wanted, BOARDFUZZ_HERE) {
        boardfuzz::read_exactly(wanted, line.number);
        return wanted;
    }
    char readSpace(BOARDFUZZ_HERE) { return readChar(' ', line); }
    void readEoln(BOARDFUZZ_HERE) { readChar('\n', line); }
    void readEof() {}
    void skipBlanks() { boardfuzz::skip_blanks(); }

    bool eof(BOARDFUZZ_HERE) { return boardfuzz::read_end(true, line.number); }
    bool seekEof(BOARDFUZZ_HERE) {
        skipBlanks();
        return eof(line);
    }
    bool eoln(BOARDFUZZ_HERE) {
        bool ends = boardfuzz::read_end(false, line.number);
        if (ends) readEoln(line);
        return ends;
    }
    // Validators peek to learn whether a line goes on.
    char curChar(BOARDFUZZ_HERE) { return boardfuzz::read_end(false, line.number) ? '\n' : ' '; }
    void setTestCase(int) {}

private:
    template <class Value, class Read>
    std::vector<Value> several(int count, boardfuzz::Line line, Read read, bool spaced = true) {
        std::vector<Value> values;
        for (int index = 0; index < count; index++) {
            if (index > 0 && spaced) readSpace(line);
            values.push_back(read());
        }
        return values;
    }

    double real(double low, double high, int decimals, boardfuzz::Text name, boardfuzz::Line line) {
        double unit = std::pow(10.0, decimals);
        auto whole = [](double value) { return (long long)std::max(-1e18, std::min(value, 1e18)); };
        long long least = whole(std::ceil(low * unit)), most = whole(std::floor(high * unit));
        long long units = boardfuzz::read_number(least, most, decimals, name.letters, line.number);
        return units / unit;
    }

    std::string word(boardfuzz::Text form, boardfuzz::Extent extent, boardfuzz::Text name,
                     boardfuzz::Line line) {
        std::string text = boardfuzz::read_word(form.letters, extent, name.letters, line.number);
        if (extent == boardfuzz::LINE) readEoln(line);
        return text;
    }
};

static InStream inf __attribute__((unused));

inline void registerValidation() { boardfuzz::session(); }
inline void registerValidation(int, char **) { registerValidation(); }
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

template <class Number, class = typename std::enable_if<std::is_arithmetic<Number>::value>::type>
std::string vtos(Number number) {
    return std::to_string(number);
}

template <class Number>
std::string toString(const Number &number) {
    return vtos(number);
}

inline std::string compress(const std::string &text) { return text; }

inline std::string trim(const std::string &text) {
    size_t first = text.find_first_not_of(" \t\r\n"), last = text.find_last_not_of(" \t\r\n");
    return first == std::string::npos ? "" : text.substr(first, last - first + 1);
}

inline long long stringToLongLong(InStream &, boardfuzz::Text text) {
    return std::atoll(text.letters);
}

#endif
