//! Prints a JSON object whose first field is a list, without holding the list in memory.

use serde::Serialize;
use serde_json::json;

use crate::cli::output::terminal;

/// With the name of that field. The object is all that the command prints.
pub struct StreamedList(&'static str);

pub const CASES: StreamedList = StreamedList("cases");
pub const FINDINGS: StreamedList = StreamedList("findings");

impl StreamedList {
    pub fn push(&self, item: &impl Serialize) {
        let before = self.opening().unwrap_or(",".to_owned());
        terminal::data(&format!("{before}\n  {}", json!(item)));
    }

    /// `rest` is a struct with the other fields.
    pub fn finish(&self, rest: &impl Serialize) {
        let rest = json!(rest);
        let fields = rest.as_object().into_iter().flatten();
        let fields: String = fields
            .map(|(name, value)| format!(", \"{name}\": {value}"))
            .collect();
        terminal::data(&format!(
            "{}\n]{fields}}}\n",
            self.opening().unwrap_or_default()
        ));
    }

    fn opening(&self) -> Option<String> {
        (!terminal::has_written_results()).then(|| format!("{{\"{}\": [", self.0))
    }
}
