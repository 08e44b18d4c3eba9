//! A trace, in the terminal or as a page.

pub(crate) mod page;
pub(crate) mod view;
