//! One problem, as it is saved or copied from each site.

use std::time::Duration;

use super::super::{LARGEST_FILE, Sample, Statement};
use super::describe;

const DESCRIPTION: &str = "n\na[n]\n---\n1 <= n <= 2*10^5\n0 <= a <= 10^9\n";

const CODEFORCES_PAGE: &str = r#"<!DOCTYPE html><html><head><title>Input</title>
<script>if (a<b) { x = "<p>1 ≤ n ≤ 3</p>"; }</script></head><body><div class="problem-statement">
<div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div>
<div class="output-file"><div class="property-title">output</div>standard output</div>
<div><p>Weigh the melons.</p></div><div><div class="section-title">Input</div>
<p>The first line contains an integer <span class="MathJax"><nobr>n</nobr></span><script
type="math/tex">n</script> ($$$1 \le n \le 2 \cdot 10^5$$$).</p><p>The second line contains
<span class="tex-span"><i>n</i></span> integers <span class="tex-span"><i>a</i><sub>1</sub>, ...,
<i>a</i><sub><i>n</i></sub></span> (<span class="tex-span">0 ≤ <i>a</i><sub><i>i</i></sub> ≤
10<sup class="upper-index">9</sup></span>).</p></div>
<div><div class="section-title">Output</div><p>Print their weight.</p></div>
<div class="section-title">Example</div><div class="input"><div class="title">Input<div
class="input-output-copier">Copy</div></div><pre><div class="test-example-line">2</div><div
class="test-example-line">3 4</div></pre></div><div class="output"><div class="title">Output</div>
<pre>7<br></pre></div></div></body></html>"#;

const ATCODER_PAGE: &str = r#"<html><body><p>Time Limit: 2 sec / Memory Limit: 256 MiB</p>
<span class="lang-ja"><h3>入力</h3><pre><var>x</var></pre></span><span class="lang-en">
<h3>Problem Statement</h3><p>Weigh the melons.</p><h3>Constraints</h3><ul>
<li><var><span class="katex"><span class="katex-mathml"><math><semantics><mn>1</mn><annotation
encoding="application/x-tex">1 \leq n \leq 2\times 10^5</annotation></semantics></math></span><span
class="katex-html">1≤n≤2×105</span></span></var></li><li><var>0 \leq a_i \leq 10^9</var></li></ul>
<h3>Input</h3><pre><var>n</var>
<var>a_1</var> <var>\ldots</var> <var>a_n</var>
</pre><h3>Output</h3><p>Print their weight.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>2
3 4
</pre><h3>Sample Output 1</h3><pre>7
</pre><p>3 and 4 make 7.</p></span></body></html>"#;

const BAEKJOON_PAGE: &str = r#"<html><body><table><tr><th>시간 제한</th><th>메모리 제한</th><th>제출</th></tr>
<tr><td>2 초 (추가 시간 없음)</td><td>256 MB</td><td>77</td></tr></table>
<h2>문제</h2><p>수박의 무게를 재 보자.</p><h2>입력</h2><p>첫째 줄에 수박의 수 <mjx-container class="MathJax"><mjx-math></mjx-math><mjx-assistive-mml><math><mi>n</mi></math></mjx-assistive-mml><span class="mjx-copytext">$n$</span></mjx-container>이 주어진다.</p>
<p>둘째 줄에 무게 a<sub>1</sub>, ..., a<sub>n</sub>이 주어진다.</p><h2>출력</h2><p>합을 출력한다.</p>
<h2>제한</h2><ul><li>1 ≤ n ≤ 2×10<sup>5</sup></li><li>0 ≤ a<sub>i</sub> ≤ 10<sup>9</sup></li></ul>
<h2>예제 입력 1 <button>복사</button></h2><pre class="sampledata">2
3 4
</pre><h2>예제 출력 1 <button>복사</button></h2><pre class="sampledata">7
</pre></body></html>"#;

const POLYGON_SOURCE: &str = r"\begin{problem}{Melons}{standard input}{standard output}{2 seconds}{256 megabytes}
Weigh the melons. % it is guaranteed that this is a comment
\InputFile
The first line contains an integer~$n$ ($1 \le n \le
2 \cdot 10^5$).  Then follows a line
containing $n$ integers $a_1, \dots, a_n$ ($0 \le a_i \le 10^9$).
\OutputFile
Print their weight.
\Example
\exmp{2
3 4
}{7
}
\end{problem}";

const COPIED_FROM_KATEX: &str = "Time Limit: 2 sec / Memory Limit: 256 MB\nConstraints\n\
    1≤n≤2×10 \n5\n \n0≤a \ni\n\u{200b}\n ≤10 \n9\n \nInput\n\
    n\na \n1\n\u{200b}\n  … a \nn\n\u{200b}\n \nOutput\nPrint their weight.\n\n\
    Sample Input 1\nCopy\n2\n3 4\nSample Output 1\nCopy\n7\n";

fn samples(text: &str) -> Vec<Sample> {
    Statement::parse("statement", text).unwrap().samples
}

fn sample(answer: Option<&str>) -> [Sample; 1] {
    [Sample {
        input: "2\n3 4\n".to_owned(),
        answer: answer.map(str::to_owned),
    }]
}

#[test]
fn every_form_gives_the_same_description_samples_and_limits() {
    for text in ALL {
        for text in [
            text.to_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        ] {
            let statement = Statement::parse("statement", &text).unwrap();
            assert_eq!(statement.samples, sample(Some("7\n")), "{text}");
            assert_eq!(statement.time_limit, Some(Duration::from_secs(2)), "{text}");
            assert_eq!(statement.memory_limit, Some(256 << 20), "{text}");
            assert_eq!(describe(&text, &[]), DESCRIPTION, "{text}");
        }
    }
}

#[test]
fn a_flattened_power_is_read_as_one_and_marked() {
    let marked = "n\na[n]\n---\n\
        1 <= n <= 2*10^5  # read 105 as 10^5, since copying loses such markup  # guessed\n\
        0 <= a <= 10^9  # read 109 as 10^9, since copying loses such markup  # guessed\n";
    for [n, size, list, range] in [
        ["n", "1≤n≤2⋅105", "a1,a2,…,an", "0≤ai≤109"],
        ["𝑛\n", "1≤𝑛≤2⋅105\n", "𝑎1,𝑎2,…,𝑎𝑛\n", "0≤𝑎𝑖≤109\n"],
        [
            "nn",
            "1≤n≤2⋅1051≤n≤2⋅105",
            "a1,a2,…,ana1,a2,…,an",
            "0≤ai≤1090≤ai≤109",
        ],
        [
            "n\n𝑛\n",
            "1≤n≤2⋅105\n1\n≤\n𝑛\n≤\n2\n⋅\n10\n5\n",
            "a1,…,an\n𝑎\n1\n,\n…\n,\n𝑎\n𝑛\n",
            "0≤ai≤109\n0\n≤\n𝑎\n𝑖\n≤\n10\n9\n",
        ],
    ] {
        let text = format!(
            "Input\nThe first line contains an integer {n} ({size}).\n\n\
             The second line contains {n} integers {list} ({range}) — the weights.\n\nOutput\n"
        );
        assert_eq!(describe(&text, &["2\n3 4\n"]), marked, "{text}");
    }
}

#[test]
fn a_number_in_markup_is_believed() {
    for text in [
        "Input\nOne line contains $n$ ($1 \\le n \\le 105$).",
        "<h2>Input</h2><p>One line contains n (1 ≤ n ≤ 105).</p>",
    ] {
        assert_eq!(describe(text, &["7\n"]), "n\n---\n1 <= n <= 105\n");
    }
}

#[test]
fn a_pasted_answer_is_taken_only_if_its_end_is_certain() {
    let start = "Input\nTwo lines.\nOutput\nOne line.\nExample\ninputCopy\n2\n3 4\noutputCopy\n7\n";
    for (rest, answer) in [
        ("", Some("7\n")),
        ("Note\n3 and 4 make 7.\n", Some("7\n")),
        ("3 and 4 make 7.\n", None),
        ("3+4=7\n", None),
        ("\n7\n is the sum.\n", None),
    ] {
        assert_eq!(samples(&format!("{start}{rest}")), sample(answer), "{rest}");
    }
}

#[test]
fn a_file_that_is_no_statement_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |bytes: &[u8]| {
        let path = folder.path().join("statement");
        std::fs::write(&path, bytes).unwrap();
        Statement::read(&path).unwrap_err().to_string()
    };
    assert!(refusal(b"%PDF-1.7\n").contains("statement is a PDF file"));
    assert!(refusal(b"\x7fELF\0\0\0").contains("statement is a binary file"));
    assert!(refusal(&vec![b' '; LARGEST_FILE as usize + 1]).contains("limit of 2 MiB"));
    let refusal = Statement::read(folder.path()).unwrap_err().to_string();
    assert!(refusal.ends_with("is not a regular file"));
}

pub(super) const ALL: [&str; 5] = [
    CODEFORCES_PAGE,
    ATCODER_PAGE,
    BAEKJOON_PAGE,
    POLYGON_SOURCE,
    COPIED_FROM_KATEX,
];
