//! As much of a program's standard error as is worth keeping.

/// This many bytes are kept from the start, and as many from the end.
const KEPT: usize = 16 << 10;

#[derive(Default)]
pub(super) struct BothEnds(Vec<u8>);

impl BothEnds {
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
        let excess = self.0.len().saturating_sub(2 * KEPT);
        if excess > 0 {
            self.0.drain(KEPT..KEPT + excess);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }
}
