//! Prints a JSON object whose first field is a list, without holding the list in memory.

use serde_json::Value;

use super::terminal;

pub(super) struct JsonStream {
    is_empty: bool,
}

impl JsonStream {
    pub fn start(list: &str) -> Self {
        terminal::data(&format!("{{\"{list}\": ["));
        Self { is_empty: true }
    }

    pub fn push(&mut self, item: &Value) {
        terminal::data(&format!("{}\n  {item}", if self.is_empty { "" } else { "," }));
        self.is_empty = false;
    }

    /// `rest` is an object with the other fields.
    pub fn finish(self, rest: &Value) {
        let fields = rest.as_object().into_iter().flatten();
        let fields: String = fields.map(|(name, value)| format!(", \"{name}\": {value}")).collect();
        terminal::data(&format!("\n]{fields}}}\n"));
    }
}
