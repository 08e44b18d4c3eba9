//! Runs a program and its interactor against each other, and sees which of them gave up first.
//!
//! The interactor is not told that the program has ended until it has read all that was printed and
//! waits for more. So the order of the two endings never depends on which is scheduled first.

use std::io;
use std::time::{Duration, Instant};

use super::IS_LINUX;
use super::launch::{Exit, Launch, Limit, Limits};
use super::meter::{Meter, SAMPLE_EVERY};
use super::relay::{Pipes, Relay};
use super::runner::{End, Runner};
use crate::base::stop::Stop;
use crate::base::text::{Dialogue, Speaker};

/// How long one side is waited for before the other is looked at.
const TURN: Duration = Duration::from_millis(1);

/// Both sides must be seen waiting this often in a row, with nothing said in between.
const SAMPLES_FOR_A_DEADLOCK: u32 = 10;

/// Where the system cannot tell what an interactor waits for, one that is idle for this long is
/// taken to wait for the program. Linux can tell, unless a sandbox hides it.
const LONGEST_PAUSE: Duration = Duration::from_millis(if IS_LINUX { 3000 } else { 200 });

pub(crate) struct Side<'a> {
    runner: &'a mut Runner,
    limits: Limits,
    meter: Meter,
    end: Option<End>,
}

/// How a conversation came to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Closing {
    /// The interactor ended on what the program had printed.
    Decided,
    /// The interactor ended before the program had printed anything.
    Unheard,
    /// The program ended, and the interactor still waited for it.
    LeftWaiting,
    /// Each side waited for the other.
    Deadlock,
    /// Each side waited for the other, and the interactor had a reply in its buffer.
    ReplyHeldBack,
}

pub(crate) struct Conversation {
    /// A side that was stopped because of the other is `End::Interrupted`.
    pub program: End,
    pub interactor: End,
    pub closing: Closing,
    /// By the program.
    pub printed: String,
    pub dialogue: Dialogue,
}

impl<'a> Side<'a> {
    pub fn new(runner: &'a mut Runner, limits: Limits) -> Self {
        Self {
            runner,
            limits,
            meter: Meter::start(false),
            end: None,
        }
    }

    fn start(&mut self, launch: Launch) -> io::Result<Pipes> {
        self.meter = Meter::start(false);
        self.runner.start_piped(launch)
    }

    fn poll(&mut self, timeout: Duration, stop: &Stop) -> io::Result<()> {
        if self.end.is_none() {
            self.end = (self.runner).poll(self.limits, None, timeout, &mut self.meter, stop)?;
        }
        Ok(())
    }

    fn wait(&mut self, stop: &Stop) -> io::Result<()> {
        self.meter.is_excused = false;
        while self.end.is_none() {
            self.poll(SAMPLE_EVERY, stop)?;
        }
        Ok(())
    }

    fn kill(&mut self, end: End) -> io::Result<End> {
        if self.end.is_none() {
            self.runner.kill(&self.meter)?;
        }
        Ok(*self.end.get_or_insert(end))
    }
}

/// After any exit of the interactor but the `accepting` ones, the program is stopped at once.
pub(crate) fn converse(
    (mut program, programs_launch): (Side<'_>, Launch),
    (mut interactor, interactors_launch): (Side<'_>, Launch),
    accepting: &[Exit],
    stop: &Stop,
) -> io::Result<Conversation> {
    let interactors_pipes = interactor.start(interactors_launch)?;
    let programs_pipes = program.start(programs_launch)?;
    let most_printed = program.limits.output;
    let mut relay = Relay::start(programs_pipes, interactors_pipes, most_printed)?;

    let is_deadlocked = until_one_ends(&mut program, &mut interactor, &relay, stop)?;
    let spoke_last = relay.traffic().last_speaker;
    let bytes_before = relay.traffic().bytes;
    let mut closing = Closing::Decided;
    if is_deadlocked {
        closing = Closing::Deadlock;
        program.kill(End::Interrupted)?;
    } else if interactor.end.is_none() && is_left_waiting(&mut interactor, &relay, stop)? {
        closing = Closing::LeftWaiting;
    }
    // At the end of its input an interactor exits, which empties its buffer.
    let may_hold_a_reply = is_deadlocked && spoke_last != Some(Speaker::Interactor);
    if may_hold_a_reply || program.end == Some(End::Exited(Exit::SUCCESS)) {
        relay.release();
        interactor.wait(stop)?;
    }
    let interactor = interactor.kill(End::Interrupted)?;
    if matches!(interactor, End::Exited(exit) if accepting.contains(&exit)) {
        program.wait(stop)?;
    }
    let program = program.kill(End::Interrupted)?;

    let traffic = relay.finish();
    if may_hold_a_reply && traffic.bytes > bytes_before {
        closing = Closing::ReplyHeldBack;
    } else if closing == Closing::Decided && traffic.was_unheard {
        closing = Closing::Unheard;
    }
    let has_flooded = traffic.printed.len() as u64 > most_printed;
    Ok(Conversation {
        program: if has_flooded {
            End::Exceeded(Limit::Output)
        } else {
            program
        },
        interactor,
        closing,
        printed: String::from_utf8_lossy(&traffic.printed).into_owned(),
        dialogue: traffic.dialogue,
    })
}

/// Returns true if neither side will end, since each waits for the other.
fn until_one_ends(
    program: &mut Side<'_>,
    interactor: &mut Side<'_>,
    relay: &Relay,
    stop: &Stop,
) -> io::Result<bool> {
    let (mut last_look, mut bytes_seen, mut both_waited) = (Instant::now(), 0, 0);
    (program.meter.is_excused, interactor.meter.is_excused) = (true, true);
    loop {
        program.poll(TURN, stop)?;
        interactor.poll(Duration::ZERO, stop)?;
        if relay.traffic().printed.len() as u64 > program.limits.output {
            program.kill(End::Exceeded(Limit::Output))?;
        }
        if program.end.is_some() || interactor.end.is_some() {
            return Ok(false);
        }
        if last_look.elapsed() < SAMPLE_EVERY {
            continue;
        }
        let bytes = relay.traffic().bytes;
        let is_quiet = std::mem::replace(&mut bytes_seen, bytes) == bytes;
        let [program_waits, interactor_waits] =
            [&*program, &*interactor].map(|side| is_quiet && side.runner.waits_for_input());
        // A side is charged for sleeping, but not for the time that the other takes.
        program.meter.is_excused = !is_quiet || program_waits || interactor.meter.is_busy;
        interactor.meter.is_excused = !is_quiet || interactor_waits || program.meter.is_busy;
        both_waited = if program_waits && interactor_waits {
            both_waited + 1
        } else {
            0
        };
        if both_waited == SAMPLES_FOR_A_DEADLOCK {
            return Ok(true);
        }
        last_look = Instant::now();
    }
}

/// Lets the interactor work through all that a program printed before it ended.
fn is_left_waiting(interactor: &mut Side<'_>, relay: &Relay, stop: &Stop) -> io::Result<bool> {
    let mut last_busy = Instant::now();
    while interactor.end.is_none() {
        let is_delivered = relay.traffic().is_delivered;
        if is_delivered && interactor.runner.waits_for_input()
            || last_busy.elapsed() > LONGEST_PAUSE
        {
            return Ok(true);
        }
        interactor.poll(TURN, stop)?;
        if interactor.meter.is_busy {
            last_busy = Instant::now();
        }
    }
    Ok(false)
}
