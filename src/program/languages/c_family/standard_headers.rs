//! `bits/stdc++.h`, for a compiler that lacks it. Only GCC has its own.

pub(super) const PATH: &str = "bits/stdc++.h";

/// Every header is included whatever a program uses, since any may hold the overload that it calls.
const HEADERS: &str = "
    algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono
    cinttypes climits clocale cmath codecvt complex condition_variable csetjmp csignal cstdarg
    cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception filesystem format
    forward_list fstream functional future iomanip iostream iterator limits list locale map memory
    mutex numbers numeric optional queue random ranges ratio regex set span sstream stack
    stdexcept string string_view thread tuple type_traits typeinfo unordered_map unordered_set
    utility valarray variant vector";

pub(super) fn text() -> String {
    HEADERS
        .split_whitespace()
        .map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"))
        .collect()
}
