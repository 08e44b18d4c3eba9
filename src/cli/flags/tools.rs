//! One flag for each compiler and runtime that a language lists.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::program::build::Toolchains;
use crate::program::languages;

pub struct ToolFlags(pub Toolchains);

impl Args for ToolFlags {
    fn augment_args(command: Command) -> Command {
        command.args(languages::tools().map(|tool| {
            Arg::new(tool.flag)
                .long(tool.flag)
                .value_name("COMMAND")
                .env(tool.variable)
                .allow_hyphen_values(true)
                .help(tool.help)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ToolFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = languages::tools()
            .filter_map(|tool| Some((tool, matches.get_one::<String>(tool.flag)?.clone())));
        Ok(Self(Toolchains(chosen.collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
