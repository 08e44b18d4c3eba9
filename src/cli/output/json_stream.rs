//! Prints a JSON object whose first field is a list, without holding the list in memory.

use serde::Serialize;
use serde_json::json;

use super::terminal;

pub(super) struct JsonStream {
    is_empty: bool,
}

impl JsonStream {
    pub fn start(list: &str) -> Self {
        terminal::data(&format!("{{\"{list}\": ["));
        Self { is_empty: true }
    }

    pub fn push(&mut self, item: &impl Serialize) {
        let comma = if self.is_empty { "" } else { "," };
        terminal::data(&format!("{comma}\n  {}", json!(item)));
        self.is_empty = false;
    }

    /// `rest` is a struct with the other fields.
    pub fn finish(self, rest: &impl Serialize) {
        let rest = json!(rest);
        let fields = rest.as_object().into_iter().flatten();
        let fields: String = fields
            .map(|(name, value)| format!(", \"{name}\": {value}"))
            .collect();
        terminal::data(&format!("\n]{fields}}}\n"));
    }
}
