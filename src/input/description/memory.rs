//! The earlier items of lists, for constraints such as `a_i <= b_i` that compare with them.

use std::collections::HashMap;

use super::expression::Id;
use super::model::Model;

/// An item that is made again, or belongs to a later test, takes the place of the one before it.
#[derive(Default)]
pub(super) struct Memory(HashMap<(Id, i128), i128>);

impl Memory {
    /// Fetches the items that the variable's next value is compared with.
    pub fn recall(&self, model: &Model, id: Id, values: &mut [i128]) {
        for recall in &model.variables[id].links.recalls {
            let key = recall.key.value(values);
            // Where there is no such item, the comparison is waived.
            if let Some(&item) = key.and_then(|key| self.0.get(&(recall.from, key))) {
                values[recall.into] = item;
            }
        }
    }

    /// Keeps the variable's latest value, if anything recalls it.
    pub fn remember(&mut self, model: &Model, id: Id, values: &[i128]) {
        let key = model.variables[id].links.key.as_ref();
        if let Some(key) = key.and_then(|key| key.value(values)) {
            self.0.insert((id, key), values[id]);
        }
    }
}
