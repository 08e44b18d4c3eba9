// Reads a function's arguments and prints its result, as JSON. boardfuzz has checked the input.
#include <bits/stdc++.h>
using namespace std;

namespace boardfuzz {
inline int next() {
    int letter = getchar();
    while (letter == '\n' || letter == ',') letter = getchar();
    return letter;
}

inline std::string word() {
    std::string text;
    int letter = next();
    for (; letter != EOF && !strchr(",]\n", letter); letter = getchar()) text += char(letter);
    ungetc(letter, stdin);
    return text;
}

template <class Number> void read(Number &number) {
    std::string digits = word();
    number = std::is_floating_point<Number>::value ? Number(strtold(digits.c_str(), nullptr))
             : digits[0] == '-'                    ? Number(strtoll(digits.c_str(), nullptr, 10))
                                                   : Number(strtoull(digits.c_str(), nullptr, 10));
}

inline void read(bool &value) { value = word() == "true"; }

inline void read(std::string &text) {
    next();
    for (int letter = getchar(); letter != '"' && letter != EOF; letter = getchar()) {
        if (letter == '\\') {
            const char *names = "bfnrt", *name = strchr(names, letter = getchar());
            unsigned code = 0;
            if (name) letter = "\b\f\n\r\t"[name - names];
            else if (letter == 'u' && scanf("%4x", &code) == 1) letter = int(code);
        }
        text += char(letter);
    }
}

inline void read(char &letter) {
    std::string text;
    read(text);
    letter = text[0];
}

template <class Item> void read(std::vector<Item> &items) {
    next();
    for (int letter = next(); letter != ']' && letter != EOF; letter = next()) {
        ungetc(letter, stdin);
        Item item;
        read(item);
        items.push_back(std::move(item));
    }
    // The sanitizers see a read past the end only if there is no spare room.
    items.shrink_to_fit();
}

template <class Number> void write(std::ostream &out, const Number &number) { out << number; }

inline void write(std::ostream &out, bool value) { out << (value ? "true" : "false"); }

inline void write(std::ostream &out, const std::string &text) {
    out << '"';
    for (unsigned char letter : text) {
        if (letter == '"' || letter == '\\') out << '\\' << letter;
        else if (letter < 32) out << "\\u00" << letter / 16 << "0123456789abcdef"[letter % 16];
        else out << letter;
    }
    out << '"';
}

inline void write(std::ostream &out, char letter) { write(out, std::string(1, letter)); }

template <class Item> void write(std::ostream &out, const std::vector<Item> &items) {
    out << '[';
    for (size_t at = 0; at < items.size(); at++) {
        const Item &item = items[at];
        write(out << (at ? "," : ""), item);
    }
    out << ']';
}

template <class Result> void answer(const Result &result) {
    std::ostringstream out;
    out.precision(15);
    write(out, result);
    std::cout.flush();
    printf("\nboardfuzz_returns %s\n", out.str().c_str());
}
}  // namespace boardfuzz
