//! One running warm host, from `hosts/`.
//!
//! The host gets two named pipes in `BOARDFUZZ_REQUESTS` and `BOARDFUZZ_REPLIES`, and paths to its
//! standard streams in `BOARDFUZZ_INPUT` and `BOARDFUZZ_OUTPUT`. It writes the line `ready`. Then,
//! for each request, a line of tab-separated arguments, it runs one case with fresh state and
//! replies `STATUS PEAK_KIB`, where 0 is a clean exit.

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::Duration;

use crate::program::Call;
use crate::program::process::{Bounds, End, Launch, home, named_pipe};
use crate::program::stage::Stage;
use crate::stop::Stop;

const START_UP: Bounds =
    Bounds { time: Duration::from_secs(10), memory: u64::MAX, output: u64::MAX };

pub(super) struct Host {
    /// The processor that it is confined to.
    pub home: Option<usize>,
    stage: Stage,
    requests: File,
    replies: File,
}

/// A warm run never names an accident: only an ordinary process may.
pub(super) enum Reply {
    Output(String),
    Failed,
    NearLimit,
}

impl Host {
    /// `call` is the first case; all have as many arguments.
    pub fn start(
        mut stage: Stage,
        launch: &Launch,
        call: Call<'_>,
        stop: &Stop,
    ) -> io::Result<Self> {
        let mut launch = launch.clone();
        launch.argv.extend(stage.load(call)?.into_iter().map(Into::into));
        let slot = &mut stage.slot;
        let [requests, replies] = ["requests", "replies"].map(|name| slot.scratch().join(name));
        let paths = [
            ("REQUESTS", &*requests),
            ("REPLIES", &replies),
            ("INPUT", slot.input_path()),
            ("OUTPUT", slot.output_path()),
        ];
        launch
            .env
            .extend(paths.map(|(name, path)| (format!("BOARDFUZZ_{name}"), Some(path.into()))));
        let (requests, replies) = (named_pipe(&requests)?, named_pipe(&replies)?);
        let home = home().inspect(|&processor| slot.confine(processor));
        slot.start(&launch)?;

        let mut host = Self { home, stage, requests, replies };
        match host.stage.slot.watch(START_UP, Some(&host.replies), stop)? {
            End::Replied if host.read_reply()? == "ready\n" => Ok(host),
            _ => Err(io::Error::other("its warm host does not start")),
        }
    }

    /// Returns the host too, if it is fit for another case. `near` is where a limit is near.
    pub fn run(
        mut self,
        call: Call<'_>,
        near: Bounds,
        stop: &Stop,
    ) -> io::Result<(Reply, Option<Self>)> {
        let request = self.stage.load(call)?.join("\t") + "\n";
        self.requests.write_all(request.as_bytes())?;
        match self.stage.slot.watch(near, Some(&self.replies), stop)? {
            End::Replied => {}
            End::Passed(_) => return Ok((Reply::NearLimit, None)),
            _ => return Ok((Reply::Failed, None)),
        }
        let reply = self.read_reply()?;
        let Some(peak) = reply.strip_prefix("0 ").and_then(|peak| peak.trim().parse::<u64>().ok())
        else {
            return Ok((Reply::Failed, Some(self)));
        };
        let output = self.stage.slot.output(near.output + 1)?;
        if peak << 10 > near.memory || output.len() as u64 > near.output {
            return Ok((Reply::NearLimit, None));
        }
        Ok((Reply::Output(output), Some(self)))
    }

    /// A reply is one short write, so it arrives whole.
    fn read_reply(&mut self) -> io::Result<String> {
        let mut reply = [0; 64];
        let length = self.replies.read(&mut reply)?;
        Ok(String::from_utf8_lossy(&reply[..length]).into_owned())
    }
}
