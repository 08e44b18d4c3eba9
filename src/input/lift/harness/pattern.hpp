// testlib's patterns: which words they allow, and how to make one up.
#pragma once
#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

namespace boardfuzz {

// Stands for no limit on a length.
const long long OPEN = 1LL << 40;

// A repeat of one class of letters, or else of a choice among sequences of parts.
struct Pattern {
    bool allows[256] = {};
    std::string printable;
    std::vector<std::vector<Pattern>> choices;
    long long fewest = 1, most = 1;

    // In testlib a space counts only after a backslash.
    static Pattern parse(const std::string &source, bool is_token) {
        std::string text = "(";
        for (size_t at = 0; at < source.size(); at++) {
            if (source[at] == '\\') text += source[at++];
            else if (source[at] == ' ') continue;
            text += source[at];
        }
        const char *rest = text.c_str();
        return Pattern(rest, is_token);
    }

    Pattern() {}
    Pattern(const char *&rest, bool is_token) {
        auto take = [&](char wanted) { return *rest == wanted && ++rest; };
        auto letter = [&]() -> unsigned char { return take('\\'), *rest ? *rest++ : '\\'; };
        auto number = [&] { return std::strtoll(rest, const_cast<char **>(&rest), 10); };
        if (take('(')) {
            for (choices.resize(1); *rest && !take(')');) {
                if (take('|')) choices.emplace_back();
                else choices.back().push_back(Pattern(rest, is_token));
            }
        } else if (take('[')) {
            bool is_negated = take('^');
            while (*rest && !take(']')) {
                int first = letter();
                int last = *rest && rest[1] != ']' && take('-') ? letter() : first;
                while (first <= last) allows[first++] = true;
            }
            for (bool &allowed : allows) allowed = allowed != is_negated;
        } else {
            allows[letter()] = true;
        }
        if (is_token) allows[+' '] = false;
        for (char code = ' '; code <= '~'; code++) printable.append(allows[+code], code);
        if (take('{')) {
            fewest = most = number();
            if (take(',')) most = *rest == '}' ? OPEN : number();
            take('}');
        } else if (take('+')) most = OPEN;
        else if (take('*')) fewest = 0, most = OPEN;
        else if (take('?')) fewest = 0;
    }

    long long length(bool longest) const {
        long long best = choices.empty() ? 1 : longest ? 0 : OPEN;
        for (const auto &parts : choices) {
            long long sum = 0;
            for (const Pattern &part : parts) sum += part.length(longest);
            best = longest ? std::max(best, sum) : std::min(best, sum);
        }
        return (long long)std::min<double>(OPEN, 1.0 * best * (longest ? most : fewest));
    }

    bool matches(const std::string &text) const { return match(text, 0) == (long long)text.size(); }

    // Greedy, like testlib. Gives where the match ends, or -1.
    long long match(const std::string &text, long long at) const {
        for (long long rounds = 0; rounds < most; rounds++) {
            long long end = at < (long long)text.size() && allows[text[at] & 255] ? at + 1 : -1;
            for (const auto &parts : choices) {
                long long reached = at;
                for (const Pattern &part : parts) {
                    if (reached >= 0) reached = part.match(text, reached);
                }
                end = std::max(end, reached);
            }
            if (end <= at) return end < 0 && rounds < fewest ? -1 : at;
            at = end;
        }
        return at;
    }

    // Each repeat goes beyond its fewest rounds while the text is shorter than `length`.
    template <class Below>
    void spell(std::string &text, size_t length, Below &below) const {
        for (long long round = 0; round < most; round++) {
            if (round >= fewest && std::max<size_t>(text.size(), round) >= length) return;
            if (!printable.empty()) text += printable.rbegin()[below(printable.size())];
            if (choices.empty()) continue;
            const auto &parts = choices[below(choices.size())];
            for (const Pattern &part : parts) part.spell(text, length, below);
        }
    }
};

}  // namespace boardfuzz
