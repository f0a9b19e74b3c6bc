//! The command line's grammar.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::words;

const EXAMPLES: &str = "\
Examples:
  lifelab                                  The prompt; type `help` there
  lifelab --window                         The prompt and the live window
  lifelab acorn -e 'analyze()'             What becomes of a built-in pattern
  lifelab mine.life -e 'step(100); show()' A file, a hundred generations on
  lifelab experiment.rhai 1000             A script, with an argument
  lifelab report *.life --topology flat,torus,reflect -o report.html

Exit status: 0 done, 1 error or failed check, 2 wrong usage, 130 interrupted.";

/// A laboratory for Conway's Game of Life.
#[derive(Parser)]
#[command(name = "lifelab", version, after_help = EXAMPLES, disable_help_subcommand = true)]
#[command(
    override_usage = "lifelab [OPTIONS] [PATTERN]\n       lifelab [OPTIONS] SCRIPT.rhai [ARG]...\n       lifelab report [OPTIONS] PATTERN..."
)]
pub struct Cli {
    /// A pattern to load (a file, a built-in name or an apgcode), or a script and its arguments
    #[arg(value_name = "PATTERN|SCRIPT", allow_negative_numbers = true, value_hint = clap::ValueHint::FilePath)]
    pub operands: Vec<String>,

    /// Run this code, and print its value
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    pub eval: Option<String>,

    /// Open the live window too
    #[arg(short, long)]
    pub window: bool,

    /// Go on to the prompt after the script or code
    #[arg(short, long)]
    pub interactive: bool,

    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,

    /// The total for boards, caches and undo, such as 500M or 2G; the process can reach about twice it [default: half of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,

    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    /// Print a .d.rhai definitions file, for editors
    #[arg(long, exclusive = true)]
    pub definitions: bool,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a test report of what becomes of each pattern
    #[command(
        after_help = "Example:\n  lifelab report *.life --topology flat,torus,reflect -o report.html"
    )]
    Report(ReportArgs),
}

#[derive(Args)]
pub struct ReportArgs {
    /// Files, built-in names or apgcodes
    #[arg(value_name = "PATTERN", required = true, value_hint = clap::ValueHint::FilePath)]
    pub patterns: Vec<String>,

    /// Try each on these topologies, separated by commas [default: the one that `load` gives it]
    #[arg(long, value_name = "NAMES")]
    pub topology: Vec<String>,

    /// Write to this .html, .md, .csv or .json file [default: Markdown on standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Follow each pattern for at most this many generations
    #[arg(long, value_name = "N", default_value_t = crate::analysis::DEFAULT_LIMIT)]
    pub max_generations: u64,
}

impl Cli {
    /// Reads the process's arguments. If they are wrong, or ask for help, that ends the program.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // clap quotes a wrong argument as it is, so it is given one that cannot steer the terminal.
            let printable = std::env::args_os().map(|arg| words::printable(&arg.to_string_lossy()));
            Self::try_parse_from(printable).err().unwrap_or(error).exit()
        })
    }
}

/// Ends the program with a message, the usage and status 2.
pub fn wrong_usage(message: impl std::fmt::Display) -> ! {
    Cli::command().error(ErrorKind::ValueValidation, words::printable(&message.to_string())).exit()
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("expected a whole number, 1 or more"))
}

fn memory(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(0) | Err(_) => Err("expected a size such as 500M or 2G".to_owned()),
        Ok(bytes) => Ok(bytes),
    }
}
