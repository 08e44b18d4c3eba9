//! From a statement's sections to its sentences.

use super::Sentence;
use crate::base::text::pattern;
use crate::input::statement::markup;
use crate::input::statement::phrases::Language;
use crate::input::statement::sections::{Section, Topic};

/// The sentences come in this order.
const BINDING: [Topic; 2] = [Topic::Input, Topic::Constraints];
const OTHERS: [Topic; 3] = [Topic::Story, Topic::Output, Topic::Notes];

/// The most sentences on the input and its constraints, and in all.
const MOST_BINDING: usize = 150;
const MOST_SENTENCES: usize = 600;
/// The most bytes of plain text on the input and its constraints, and on everything else.
const LONGEST_INPUT: usize = 8_000;
const LONGEST_STORY: usize = 32_000;
const TOO_LONG: &str = "the text is too long to be one problem's statement";

const INTERACTIVE: &str =
    r"(?i)\ban \W*interactive\W* (?:problem|task)|(?:problem|task) is \W*interactive|인터랙티브";

/// An error says why the statement can give no description.
pub(crate) fn read(
    sections: &[Section],
    is_pasted: bool,
) -> Result<(Vec<Sentence>, &'static Language), &'static str> {
    let text = |topics: &[Topic]| {
        let own = sections.iter().filter(|own| topics.contains(&own.topic));
        String::from_iter(own.map(|section| section.text.as_str()))
    };
    let (input, story) = (text(&BINDING), text(&OTHERS));
    if input.len() > LONGEST_INPUT || story.len() > LONGEST_STORY {
        return Err(TOO_LONG);
    }
    let interactive = pattern(INTERACTIVE);
    if !text(&[Topic::Interaction]).is_empty()
        || interactive.is_match(&story)
        || interactive.is_match(&input)
    {
        return Err("the problem is interactive, so its input depends on the program's answers");
    }
    let main_text = if input.is_empty() { &story } else { &input };
    let language = Language::of(main_text);
    let is_doubled = is_pasted && markup::is_doubled(main_text);
    let fence = pattern("(?m)^ *```.*");
    let mut sentences = Vec::new();
    for mut topic in BINDING.into_iter().chain(OTHERS) {
        let own = fence.replace_all(&text(&[topic]), "").into_owned();
        let plain = match is_pasted {
            true => markup::mend(&own, is_doubled),
            false => markup::plain_symbols(&own),
        };
        // A few lines without any heading are taken to be about the input.
        if input.is_empty() && topic == Topic::Story && own.len() <= LONGEST_INPUT {
            topic = Topic::Input;
        }
        sentences.extend(Sentence::split(&plain, topic, is_pasted, language));
    }
    let binding = sentences.iter().filter(|own| own.topic.is_binding());
    if binding.count() > MOST_BINDING || sentences.len() > MOST_SENTENCES {
        return Err(TOO_LONG);
    }
    Ok((sentences, language))
}
