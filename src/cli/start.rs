//! Starts a session whose events are drawn on the terminal.

use std::sync::Mutex;

use super::output::screen::{Detail, Screen};
use super::output::terminal;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::os;
use crate::session::{Options, Session};

/// The exit status after an interruption, as shells have it.
pub const INTERRUPTED: u8 = 130;

/// Ctrl-C ends the process at once, as it must while a person is typing an input.
pub fn session(options: Options, detail: Detail) -> Session {
    let screen = Mutex::new(Screen::new(detail));
    Session::new(options, move |event| lock(&screen).draw(event))
}

pub fn stoppable_session(options: Options, json: bool) -> Result<Session> {
    let session = session(options, Detail::of(json, false));
    stop_on_signals(&session)?;
    Ok(session)
}

/// The first signal asks the session to stop, and a second one exits at once.
pub fn stop_on_signals(session: &Session) -> Result<()> {
    os::on_stop_signals(
        &session.stop,
        terminal::is_interactive(),
        INTERRUPTED.into(),
    )
    .map_err(|source| Error::System {
        action: "handle signals".to_owned(),
        source,
    })
}
