// The patterns of readToken and readLine: what they allow, and the nearest text that they do.
#ifndef BOARDFUZZ_PATTERN
#define BOARDFUZZ_PATTERN
#include <cstdlib>
#include <string>
#include <vector>

namespace boardfuzz {

// Stands for no limit on a length.
const long long OPEN = 1LL << 40;

inline long long capped(__int128 length) { return length < OPEN ? (long long)length : OPEN; }

inline unsigned long long mixed(unsigned long long hash, unsigned char byte) {
    return (hash ^ byte) * 1099511628211ULL;
}

// A repeat of one class of letters, of a sequence of parts, or of a choice among them.
struct Pattern {
    enum Kind { LETTERS, SEQUENCE, CHOICE } kind = LETTERS;
    bool allows[256] = {};
    // The printable ones among those.
    std::string letters;
    std::vector<Pattern> parts;
    long long fewest = 1, most = 1;
    // The lengths of one round.
    long long shortest = 1, longest = 1;

    long long least_length() const { return capped((__int128)shortest * fewest); }
    long long most_length() const { return capped((__int128)longest * most); }

    // Greedy, like testlib. Gives where the match ends, or -1.
    long long match(const std::string &text, long long at) const {
        long long rounds = 0;
        for (; rounds < most; rounds++) {
            long long end = match_once(text, at);
            if (end < 0) break;
            if (end == at) return at;
            at = end;
        }
        return rounds < fewest ? -1 : at;
    }

    long long match_once(const std::string &text, long long at) const {
        if (kind == LETTERS) {
            return at < (long long)text.size() && allows[(unsigned char)text[at]] ? at + 1 : -1;
        }
        long long best = -1;
        for (const Pattern &part : parts) {
            long long end = part.match(text, at);
            if (kind == SEQUENCE && end < 0) return -1;
            if (kind == SEQUENCE) at = end;
            if (end > best) best = end;
        }
        return kind == SEQUENCE ? at : best;
    }

    // Follows `wish` where it can. Repeats share `spare` letters, and `hash` settles choices.
    void spell(const std::string &wish, long long &spare, unsigned long long &hash,
               std::string &text) const {
        for (long long round = 0; round < most; round++) {
            if (round >= fewest) {
                if (spare < shortest || spare <= 0) return;
                spare -= shortest > 0 ? shortest : 1;
            }
            if (kind == SEQUENCE) {
                for (const Pattern &part : parts) part.spell(wish, spare, hash, text);
            } else if (kind == CHOICE) {
                hash = mixed(hash, 1) * 0x9e3779b97f4a7c15ULL;
                parts[(hash >> 33) % parts.size()].spell(wish, spare, hash, text);
            } else if (!letters.empty()) {
                unsigned char letter = letters.back();
                if (!wish.empty()) letter = wish[text.size() % wish.size()];
                text += allows[letter] ? (char)letter : letters[letter % letters.size()];
            }
        }
    }

    void add_letters_to(std::string &alphabet) const {
        for (char letter : letters) {
            if (alphabet.find(letter) == std::string::npos) alphabet += letter;
        }
        for (const Pattern &part : parts) part.add_letters_to(alphabet);
    }
};

class PatternParser {
    std::string text;
    size_t at = 0;
    bool is_token;

    bool next_is(char wanted) const { return at < text.size() && text[at] == wanted; }
    bool take(char wanted) { return next_is(wanted) && ++at; }

    unsigned char letter() {
        take('\\');
        return at < text.size() ? text[at++] : '\\';
    }

    long long number() {
        char *end;
        long long value = std::strtoll(text.c_str() + at, &end, 10);
        at = end - text.c_str();
        return value;
    }

    Pattern letters() {
        Pattern set;
        if (take('[')) {
            bool is_negated = take('^');
            while (at < text.size() && !take(']')) {
                int first = letter(), last = first;
                if (next_is('-') && text[at + 1] != ']' && take('-')) last = letter();
                for (int code = first; code <= last; code++) set.allows[code] = true;
            }
            for (bool &allowed : set.allows) allowed = allowed != is_negated;
        } else {
            set.allows[letter()] = true;
        }
        if (is_token) set.allows[(int)' '] = false;
        for (char code = ' '; code <= '~'; code++) {
            if (set.allows[(int)code]) set.letters += code;
        }
        return set;
    }

    Pattern repeat() {
        Pattern part;
        if (take('(')) {
            part.kind = Pattern::SEQUENCE;
            part.parts.push_back(choice());
            part.shortest = part.parts[0].least_length();
            part.longest = part.parts[0].most_length();
            take(')');
        } else {
            part = letters();
        }
        if (take('{')) {
            part.fewest = part.most = number();
            if (take(',')) part.most = next_is('}') ? OPEN : number();
            take('}');
        } else if (take('+')) {
            part.most = OPEN;
        } else if (take('*')) {
            part.fewest = 0;
            part.most = OPEN;
        } else if (take('?')) {
            part.fewest = 0;
        }
        return part;
    }

    Pattern sequence() {
        Pattern whole;
        whole.kind = Pattern::SEQUENCE;
        whole.shortest = whole.longest = 0;
        while (at < text.size() && !next_is('|') && !next_is(')')) {
            whole.parts.push_back(repeat());
            whole.shortest = capped(whole.shortest + whole.parts.back().least_length());
            whole.longest = capped(whole.longest + whole.parts.back().most_length());
        }
        return whole.parts.size() == 1 ? whole.parts[0] : whole;
    }

public:
    // In testlib a space counts only after a backslash.
    PatternParser(const std::string &source, bool for_token) : is_token(for_token) {
        for (size_t index = 0; index < source.size(); index++) {
            if (source[index] == '\\') {
                text += source.substr(index++, 2);
            } else if (source[index] != ' ') {
                text += source[index];
            }
        }
    }

    Pattern choice() {
        Pattern whole;
        whole.kind = Pattern::CHOICE;
        whole.shortest = OPEN;
        whole.longest = 0;
        do {
            whole.parts.push_back(sequence());
            const Pattern &part = whole.parts.back();
            if (part.least_length() < whole.shortest) whole.shortest = part.least_length();
            if (part.most_length() > whole.longest) whole.longest = part.most_length();
        } while (take('|'));
        return whole.parts.size() == 1 ? whole.parts[0] : whole;
    }
};

}  // namespace boardfuzz
#endif
