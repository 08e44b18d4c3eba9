//! English, as on Codeforces, Kattis and AtCoder.

use super::Meaning::*;
use super::{Hint, Meaning, Promise, Tables};

#[rustfmt::skip]
pub(super) const TABLES: Tables = Tables {
    vocabulary: VOCABULARY,
    numbers: &[
        (0, "zero"),
        (1, "one"),
        (2, "two"),
        (3, "three"),
        (4, "four"),
        (5, "five"),
        (6, "six"),
        (7, "seven"),
        (8, "eight"),
        (9, "nine"),
        (10, "ten"),
    ],
    phrases: PHRASES,
    filler: "[,;:.(){}\"'—-]|a|an|the|and|of|in|on|to|for|is|are|be|will|must|has|have|having|with|\
             that|which|where|such|it|its|it's|they|their|them|these|this|those|here|all|each|\
             every|both|any|also|only|given|inputs?|data|values?|numbers?|integers?|integral|\
             elements?|entries|items|arrays?|sequences?|lists?|strings?|words?|characters?|\
             letters?|symbols?|lines?|inclusive|inclusively|satisfy|satisfies|satisfying|holds?|\
             guaranteed|assume|you|may|can|note|always|respectively|additionally|moreover|total|\
             following|follows?|conditions?|constraints?|additional|problem|as|formats?|forms?|query|queries|types?|\
             standard|from|then|graph|edges|undirected|directed|grid|matrix|coordinates|english|\
             latin|alphabet|over|across|among|single|pairwise|there|by|described|descriptions?|\
             next|below|above|way|manner|length|same|other|words|ie|formally|whose|\
             kind|known|file|⇒",
    warnings: "guarantee[ds]?|assumed?|ensured|promised|distinct|different|unique(ly)?|sorted|ordered|order of|\
               (in|de)creasing|(a|de)scending|non-(in|de)creasing|chronological(ly)?|permutations?|\
               exactly|least|at most|no|not|none|neither|nor|never|cannot|\\w+n't|always|must|\
               except|once|twice|exceed(s|ing)?|(less|more|greater|smaller|larger|fewer) than|\
               (co)?primes?|divisible|divisors?|multiples? of|powers? of|even|odd|valid|correct|\
               convex|(counter-?)?clockwise|acyclic|bipartite|reachable|palindromes?|balanced|\
               regular|symmetric|random(ly)?|exists?|without|leading|non-\\w+|forest|cactus|\
               polygon|encoded|encrypted|exclusive(ly)?|left to right|\
               [≤<≥>=≠∈∑!^_\\\\]",
    promises: &[
        (Promise::Outright, "guarantee[ds]?|(may|can|safely) assume|it is (known|assured|ensured) that|promised|such an? \\w+ (always )?exists"),
        (Promise::Tree, "trees?"),
        (Promise::Connected, "connected (\\w+ ){0,3}graph|graph is connected|(possible to|can) (get|reach|travel|go|move|walk) .{0,30}(any|every|each) \\w+|reachable from"),
        (Promise::Simple, "simple (\\w+ ){0,3}graph|self-loops?|multiple edges|multi-edges|(at most|more than) one (road|edge)"),
        (Promise::Permutation, "(given|have|has|is|are|received?|got|of) (you )?(a|two|the) permutations?|exactly once"),
        (Promise::Distinct, "(are|is|be|all) (all |pairwise )*(distinct|different|unique)|(<count>|of|with|has|have|a) (pairwise )?(distinct|different|unique) \\w+|no two"),
        (Promise::Sorted, "an? (strictly )?(sorted|(non-)?(in|de)creasing)|(is|are) sorted|((non-)?(in|de)creasing|(a|de)scending) order"),
        (Promise::Structure, "convex|acyclic|cactus|bipartite|(regular|correct|balanced) bracket|polygon|(no|not|never) (\\w+ )?(overlap|intersect)|(no|not|without|never) (\\w+ )?(cyclic|circular|cycles?)|exactly twice"),
        (Promise::Number, "(prime|even|odd|coprime) (positive )?(numbers? |integers? )?<name>|<name> (\\( )?(is|are) (always )?(an? )?(prime|even|odd|coprime|power|multiple|divisible)"),
        (Promise::Task, "such|so that|so as|find|print|output|determine|choose|select|if|let's|define|call(ed)?|wants?|should|must|count|number of|recall|example|is an (array|sequence)|task"),
        (Promise::Given, "given|there (is|are)|(we|you) have"),
    ],
    hints: &[
        (Hint::And, "and"),
        (Hint::Or, "or"),
        (Hint::Denial, "no|not|exists?|some"),
        (Hint::All, "both|all|strings|words"),
        (Hint::Each, "each|every"),
        (Hint::Exactly, "exactly"),
        (Hint::Range, "to|through|between|-"),
        (Hint::String, "strings?"),
        (Hint::Length, "length"),
        (Hint::Directed, "directed|one-way|unidirectional|oriented"),
        (Hint::Parent, "parents?|root(ed)?|ancestors?"),
        (Hint::Attribute, "(connected|simple) (\\w+ ){0,3}graph|a permutation"),
    ],
    leaves_repeats_unsaid: false,
    has_endings: false,
};

#[rustfmt::skip]
const VOCABULARY: &[(&str, &str)] = &[
    ("test", "test ?cases?|test-cases?|tests?|cases?|data ?sets?|sets? of input data|input data sets?|scenarios?"),
    ("ordinal", "first|second|third|fourth|fifth|sixth|next|following|last|final|only|single|subsequent"),
    ("nth", "<value> (- |' )?(th|st|nd|rd)|ith"),
    ("adjective", "space-separated|space separated|positive|non-negative|nonnegative|distinct|different|pairwise|real|integer|natural|more|lowercase|uppercase|latin|english|non-empty|binary"),
    ("and", ",|and|or|, and|, or"),
    ("names", "(<name>|<run>)( (,|and|, and) (<name>|<run>))*"),
    ("letters", "((english|latin) )?(alphabet )?(letters?|characters?|alphabets?|symbols)( of (the )?(english|latin) alphabet)?"),
    ("lower", "lowercase|lower-case|lower case|small"),
    ("upper", "uppercase|upper-case|upper case|capital|big"),
    ("no", "no|(does not|doesn't|do not|don't|will not|won't) (contain|have)( any)?|without|neither"),
    ("not", "not|doesn't|don't|won't|does not|do not|will not|never|cannot|can't"),
    ("loops", "self-loops?|self loops?|loops"),
    ("parallel", "(multiple|parallel|duplicate|repeated|multi) (edges|roads)|multi-?edges"),
    ("edge", "edge|road|railway|path|bridge|connection|flight"),
];

#[rustfmt::skip]
const PHRASES: &[(Meaning, &str)] = &[
    (Harmless, "please ,? ?do not (use|write) the .*specifi.*|it is (preferred|recommended|advised) to use .*|(except( for)?|other than) <names> are integers"),
    (Harmless, "(the )?input is given from standard input|(in|of) the following format|as follows"),
    (Harmless, "(separated|delimited) (by|with) (a |one |exactly one )?(single )?(white)?spaces?( characters?)?|(one|a) \\w+ per line|without (the |any )?(quotes|spaces)|(not necessarily|may not be) (distinct|different|unique|connected|sorted)"),
    (Harmless, "(are |is )?(numbered|indexed|enumerated) (with (distinct )?(integers|numbers) )?(starting )?(from <count>( (to|through) <value>)?|<value> (to|through) <value>|<run>)"),
    (Harmless, "(no|without( any)?|(does not|doesn't|do not|don't) (contain|have)( any)?) (extra )?leading zeroe?s"),
    (Harmless, "(can|may|might) (be|contain|have) (<loops>|<parallel>)( (and|or) (<loops>|<parallel>))?|(can|may) (coincide|repeat|be (equal|the same|repeated))"),
    (EmptyLine, "((before|between) (each |the )?<test> (, )?there is )?(an? )?(empty|blank) lines?( is (written|given) before each <test>)?"),
    (Resumes, ", (and )?(then|followed by)"),
    (UntilEnd, "end of (the )?(file|input)|eof|(terminate[ds]|ends|ended) (by|with) a (single )?line|last <test> is followed by"),
    (Sum, "(total )?sums? of (all )?(the )?(values? )?(of )?(all )?[[(<value>|<run>)( (,|and|, and) (of )?<value>)*]]( values)?"),
    (Sum, "<<total|sum of( the)?( values)?>> (lengths?|number of characters)"),
    (Lines, "<nth> of (the )?(next |following |subsequent |these |those |last )?[[<count>]] (next |following |subsequent )?(lines|rows)"),
    (SameLine, "(each|every|<nth>) (one )?(of (them|which|(these|those|the)( following| next)?( lines| rows))|(such |following |next |subsequent )?line)|<nth> of these"),
    (Lines, "(next|following|subsequent) [[<count>]] rows|[[<count>]] (more |following |next |subsequent |other )?lines"),
    (Lines, "<<[[<name>|<formula>]]>> (queries|strings|rows|descriptions|operations|edges|pairs|blocks) follows?"),
    (Lines, "(next|following|subsequent|remaining) lines"),
    (EachTest, "line <<(of|in) (each|every|the|a) (query|game|set)>>"),
    (Line, "(<ordinal>( and (the )?(only|single))?|a|one) (input )?line(( of| in| for) (the )?(input( data| file)?|(description of )?(each|every|a|the|<nth>) <test>( description)?))?"),
    (NextOne, "(,|;|and|while) the (second|third|fourth|last)( one)?"),
    (EachTest, "(each|every|<nth>) <test>"),
    (Tests, "((multiple|several|one or more|<value>) (independent )?)?<test>"),
    (Harmless, "<nth>"),
    (NoRepeatedEdges, "<no> <parallel>|(at most one|no more than one) <edge> between (any|each|every) (pair of|two) (the )?\\w+"),
    (Occurs('='), "exactly [[<count> (character |letter |symbol |occurrence of |cell with )?<literal>]]"),
    (Occurs('≥'), "at least [[<count> (character |letter |symbol |occurrence of )?<literal>]]"),
    (Places, "(at most|no more than|up to|exactly|with) [[<count>]] (decimal )?(digits?|places?|decimals?)( after the (decimal )?point)?"),
    (Permutation, "permutations?( of( the)?( integers| numbers)?( from)? (\\( <run> \\)|\\{ <run> \\}|<run>|<number> (to|through) <value>))?( of (length|size) <value>)?"),
    (Between, "(between|from|in the range( from| of)?) [[<count> (and|to|through) <count>]]|in (the )?(range|interval) \\[ [[<value> [,;] <value>]] \\]"),
    (Compare('≤'), "(<not> exceed(s|ing)?|at most|up to|(no|<not>)( be)? (more|greater|larger|longer|bigger) than|(less|smaller) than or equal to) [[<value>|zero]]"),
    (Compare('≥'), "(at least|(no|<not>)( be)? (less|smaller|fewer|shorter) than|(greater|larger) than or equal to) [[<value>|zero]]"),
    (Compare('<'), "(strictly )?(less|smaller|fewer) than [[<value>|zero]]"),
    (Compare('>'), "(strictly )?(greater|larger) than [[<value>|zero]]"),
    (LengthIs, "(of|with|has|have|having)( a| the)?( same| equal)? (length|size) (of |exactly |equal to )?[[<value>]]"),
    (LengthIs, "(exactly )?<<[[<name>|<formula>|<number>]]>> (<adjective> )*(characters|letters|symbols|digits)"),
    (Amount, "(exactly )?<<[[<count>]]>> (<adjective> (, )?)*(integers|numbers|values|elements|strings|words|pairs|characters)"),
    (Length, "lengths?|long"),
    (Tally, "total( number of)?|(number|amount|count) of"),
    (Size, "((by|in) (their |its |the )?)?absolute values?"),
    (Length, "\\x00 <<characters|symbols>>"),
    (Everything, "all (the )?(numbers|values|integers) (in|of) (the )?input|all (the )?(input|given) (numbers|values|integers)"),
    (Least(0), "non-?negative"),
    (Least(1), "positive|natural|non-?empty|not empty"),
    (Compare('≠'), "non-?[[zero]]|(is )?not equal to [[<value>]]"),
    (Multiple, "(a )?(multiples? of|divisible by) [[<value>]]"),
    (Remainder(0), "(is|are|an|be) (always )?even"),
    (Remainder(1), "(is|are|an|be) (always )?odd"),
    (Ordered('<'), "(sorted )?(in )?(strictly )?(the )?(increasing|ascending)( order)?"),
    (Ordered('>'), "(sorted )?(in )?(strictly )?(the )?(decreasing|descending)( order)?"),
    (Ordered('≤'), "(sorted )?(in )?(the )?non-?(decreasing|descending)( order)?"),
    (Ordered('≥'), "(sorted )?(in )?(the )?non-?(increasing|ascending)( order)?"),
    (Simple, "<no> (<loops> (and|or|nor)( no)? <parallel>|<parallel> (and|or|nor)( no)? <loops>)|<<simple>> (and|(\\w+ ){0,3}graph)"),
    (Simple, "is simple"),
    (NoLoops, "<no> <loops>|no <edge> (that )?connects (a|any) \\w+ (to|with) itself"),
    (Connected, "(graph is|and) connected|<<connected>> (\\w+ ){0,3}graph"),
    (Connected, "(is possible to|(one|you|we) can) (get|reach|travel|go|move) (between (any|every) (two|pair of) \\w+|from (any|every|each) \\w+ to (any|every) other( \\w+)?|(any|every) \\w+ from (any|every) other( \\w+)?)( (by|using|along|via|through)( using)?( only)? (the |these |some |one or more )?\\w+s)?"),
    (Tree, "(is|forms?|represents?|describes?|make|constitute) an? (valid |correct |undirected |rooted )?tree"),
    (Distinct, "(pairwise )?(distinct|different|unique)( from each other)?"),
    (Rows, "pairs|points|tuples|triples|positions|cells|coordinates"),
    (Real, "real( numbers?)?|floating-point|decimal numbers?"),
    (Letters("a-zA-Z"), "(<lower> (and|or) <upper>|<upper> (and|or) <lower>) <letters>"),
    (Letters("a-z"), "((english|latin) )?<lower> <letters>"),
    (Letters("A-Z"), "((english|latin) )?<upper> <letters>"),
    (Letters("a-zA-Z"), "(english|latin) letters"),
    (Letters("01"), "<<binary>> strings?|zeroe?s and ones"),
    (Letters("0-9"), "(decimal )?digits"),
    (Aside, "<<of( the)? (array|sequence|string|permutation|matrix|set|list)>> [[<name>]]"),
    (Text, "<<strings?|words?|characters?|letters?>>( [[<names>]])?"),
    (MadeOf, "consist(s|ing)?( only| solely)? of|(composed|made up|made|formed) (only )?of|contain(s|ing)? only|only contains?"),
    (OneOf, "(is|are|be) (either|one of)|either|one of|<<is|are|=>> (<literal>|<number>) (,|or)|from the set|∈"),
    (Harmless, "<<or <name> =>> <literal>"),
    (Gives, "contains?|containing|(are|is|be) (given|written)|you are given|follows?|followed by|following|there (is|are)|comes?|(described|defined|specified|represented|characterized|presented) (by|as|with)|(starts?|begins?) with|gives|has|features"),
    (Condition, "if|when|whenever|unless|otherwise|iff"),
    (Gloss, "—|<<->> \\w+"),
    (Denotes, "denot(es?|ing)|represent(s|ing)?|describ(es?|ing)|indicat(es?|ing)|mean(s|ing)?|specif(y|ies|ying)|corresponds?|corresponding|stands? for|showing"),
    (Denotes, "(<name>|\\)|them|which|number|integer|one|second|first) <<is|are>> (the|equal to the)"),
];
