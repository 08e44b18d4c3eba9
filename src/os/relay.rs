//! Passes the bytes between a program and its interactor, and keeps a record of them.

use std::io::{Read, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::{io, mem};

use crate::base::sync::lock;
use crate::base::text::{Dialogue, Speaker};

/// Our ends of a running program's standard input and output.
pub(super) struct Pipes {
    pub input: Box<dyn Write + Send>,
    pub output: Box<dyn Read + Send>,
}

#[derive(Default)]
pub(super) struct Traffic {
    pub dialogue: Dialogue,
    /// What the program has printed, up to the limit and a little more.
    pub printed: Vec<u8>,
    /// The bytes that either side has printed.
    pub bytes: u64,
    pub last_speaker: Option<Speaker>,
    /// The program's output has ended, and all of it has been passed on.
    pub is_delivered: bool,
    /// The interactor's output ended before the program had printed anything.
    pub was_unheard: bool,
}

pub(super) struct Relay {
    traffic: Arc<Mutex<Traffic>>,
    threads: [JoinHandle<()>; 2],
    /// The interactor's input stays open while this is held.
    hold: Option<Sender<()>>,
}

impl Relay {
    /// `most_printed` is in bytes.
    pub fn start(program: Pipes, interactor: Pipes, most_printed: u64) -> io::Result<Self> {
        let traffic = Arc::new(Mutex::new(Traffic::default()));
        let (hold, released) = channel::<()>();
        let (shared, from, mut to) = (Arc::clone(&traffic), program.output, interactor.input);
        let questions = thread::Builder::new().spawn(move || {
            pass_on(Speaker::Program, from, &mut to, &shared, most_printed);
            lock(&shared).is_delivered = true;
            // It returns when the sender is dropped.
            let _ = released.recv();
        })?;
        let (shared, from, mut to) = (Arc::clone(&traffic), interactor.output, program.input);
        let replies = thread::Builder::new().spawn(move || {
            pass_on(Speaker::Interactor, from, &mut to, &shared, most_printed);
            let mut traffic = lock(&shared);
            traffic.was_unheard = traffic.printed.is_empty();
        })?;
        Ok(Self {
            traffic,
            threads: [questions, replies],
            hold: Some(hold),
        })
    }

    pub fn traffic(&self) -> MutexGuard<'_, Traffic> {
        lock(&self.traffic)
    }

    /// Lets the interactor see that the program's output has ended, once it has.
    pub fn release(&mut self) {
        self.hold = None;
    }

    /// Both processes must have ended.
    pub fn finish(mut self) -> Traffic {
        self.release();
        for thread in self.threads {
            (thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        let mut traffic = mem::take(&mut *lock(&self.traffic));
        traffic.dialogue.finish();
        traffic
    }
}

fn pass_on(
    speaker: Speaker,
    mut from: Box<dyn Read + Send>,
    to: &mut dyn Write,
    traffic: &Mutex<Traffic>,
    most_printed: u64,
) {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let chunk = match from.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => &buffer[..count],
        };
        let mut traffic = lock(traffic);
        traffic.dialogue.add(speaker, chunk);
        traffic.bytes += chunk.len() as u64;
        traffic.last_speaker = Some(speaker);
        if speaker == Speaker::Program && traffic.printed.len() as u64 <= most_printed {
            traffic.printed.extend(chunk);
        }
        drop(traffic);
        // A side that has ended hears no more, and that must not kill the other.
        let _ = to.write_all(chunk);
    }
}
