// Stands where testlib.h would, and only declares what most validators use. The code is testlib's
// own, compiled once and linked in. A validator that needs more gets the whole header.
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

struct InStream {
    int readInt(int, int, const std::string & = "");
    long long readLong(long long, long long, const std::string & = "");
    std::vector<int> readInts(int, int, int, const std::string & = "", int = 1);
    std::vector<long long> readLongs(int, long long, long long, const std::string & = "", int = 1);
    std::string readToken(const std::string &, const std::string & = "");
    std::string readLine(const std::string &, const std::string & = "");
    char readSpace();
    void readEoln();
    void readEof();
    bool eof();
};

extern InStream inf;
void registerValidation(int, char **);
inline void setTestCase(int) {}

template <class Condition, class... Message>
void ensuref(const Condition &holds, const Message &...) {
    if (!holds) std::_Exit(3);
}
#define ensure(...) ensuref((__VA_ARGS__))
