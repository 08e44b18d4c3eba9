use super::*;

fn found(file: &str, text: &str) -> Result<Option<Signature>> {
    Signature::of(&Source::in_memory(file, text))
}

#[test]
fn the_function_is_the_one_that_nothing_else_uses() {
    for (file, text) in [
        (
            "a.py",
            "class Solution:\n def go(self, x): pass\n def f(self, a: 'List[List[int]]', s: str, memo={}) -> int:\n  return self.go(a)",
        ),
        (
            "a.py",
            "class Solution(object):\n def f(self, a, s):\n  \"\"\"\n  :type a: List[List[int]]\n  :type s: str\n  \"\"\"\n  return 0",
        ),
        (
            "a.cpp",
            "class Solution { int go(int x) { return x; } public: Solution() {} long long f(const vector<vector<int>> &a, string s) { return go(1); } private: void unused(int x) {} };",
        ),
        (
            "a.java",
            "class Solution { public int f(int[] a[], String s) { return f(a, s, 0); } int f(int[][] a, String s, int k) { return k; } }",
        ),
        (
            "a.js",
            "const go = (x) => x;\n/**\n * @param {number[][]} a\n * @param {string} s\n * @return {number}\n */\nvar f = function(a, s) { return go(a); };",
        ),
    ] {
        let signature = found(file, text).unwrap().unwrap();
        assert_eq!(
            (&*signature.name, signature.works_in_place),
            ("f", false),
            "{text}"
        );
        assert_eq!(
            signature.case("a = [[1]], s = 'x'").unwrap(),
            "[[1]]\n\"x\"\n"
        );
        for unfit in ["[1] 'x'", "[[1]] 2", "[[1]]"] {
            assert!(signature.case(unfit).is_err(), "{unfit} for {text}");
        }
    }
}

#[test]
fn a_program_that_reads_its_input_is_not_called() {
    for (file, text) in [
        (
            "a.py",
            "def solution(n): return n\nprint(solution(int(input())))",
        ),
        (
            "a.py",
            "read = input\ndef solution(n): return n\nprint(solution(read()))",
        ),
        (
            "a.cpp",
            "int solution(int n) { return n; } int main() { istream& in = cin; }",
        ),
        ("a.py", "def solve(n): return n"),
        (
            "a.cpp",
            "int solution(int n) { return n; } int main() { int n; cin >> n; }",
        ),
        (
            "a.js",
            "function f(s) {}\nf(require('fs').readFileSync(0));",
        ),
    ] {
        assert_eq!(found(file, text).unwrap(), None, "{text}");
    }
}

#[test]
fn comments_unused_helpers_and_local_names_do_not_mislead() {
    for (file, text) in [
        (
            "a.py",
            "class Solution:\n def show(self, a): print(a)\n def f(self, a):\n  'Sort the input (up).'\n  return a\nprint(1)",
        ),
        (
            "a.py",
            "class Solution:\n def solution(self, a):\n  f = 1\n  return f\n def f(self, a): return self.solution(a)",
        ),
        (
            "a.cpp",
            "class Solution { public: int f(int a) { cin.tie(0); return a; } }; // it gets (most)",
        ),
        (
            "a.js",
            "const cmp = (a, b) => a - b;\n/** @param {number} a */\nvar f = function(a) { return a; };",
        ),
    ] {
        assert_eq!(found(file, text).unwrap().unwrap().name, "f", "{text}");
    }
    let unclear = found(
        "a.js",
        "function f(a) { return 1; }\nfunction g(a) { return 2; }",
    );
    assert!(unclear.unwrap_err().to_string().contains("f or g"));
}

#[test]
fn any_other_type_is_refused_by_its_name() {
    for (file, text, name) in [
        (
            "a.py",
            "class Solution:\n def f(self, root: Optional[TreeNode]) -> int: pass",
            "TreeNode",
        ),
        (
            "a.cpp",
            "class Solution { public: ListNode* f(int n) { return 0; } };",
            "ListNode*",
        ),
        (
            "a.java",
            "class Solution { int f(Map<String, Integer> m) { return 0; } }",
            "Map<String, Integer>",
        ),
    ] {
        let error = found(file, text).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}
