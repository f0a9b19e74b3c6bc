//! The command line's grammar.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::base::{disk, english};
use crate::census::{Shard, Source, Symmetry};
use crate::topology::{Edges, Grid, Shape};

const EXAMPLES: &str = "\
Examples:
  lifelab                                  The prompt; type `help` there
  lifelab --window                         The prompt and the live window
  lifelab acorn -e 'analyze()'             What becomes of a built-in pattern
  lifelab mine.life -e 'step(100); show()' A file, a hundred generations on
  lifelab experiment.rhai 1000             A script, with an argument
  lifelab report *.life --topology flat,torus,reflect -o report.html
  lifelab mark class --start start.life --generations 10
  lifelab test -o results.xml              Every fn test_…() in this folder
  lifelab census --count 100000 -o census.html
  cat mine.rle | lifelab - --json -e 'analyze()'

Exit status: 0 done, 1 error or failed check, 2 wrong usage, 130 interrupted.";

const TEST_NOTES: &str = "\
A test is a function without parameters, and starts on a fresh live board:
  fn test_a_block_is_still() { assert_eq(pattern(\"block\").analyze().kind, \"still\") }

The exit status is 1 if a test fails, or if there is none.";

const MARK_NOTES: &str = "\
Examples:
  lifelab mark class --start start.life --generations 10
  lifelab mark class --start a.life b.life --topology flat,torus --generations 10 \\
      --run 'python3 {program} {start} {generations} {topology}'

--run is no sandbox. Each program runs as you, and can read, change or delete all
your files. Run programs that you do not trust in a container or a virtual machine.

The exit status is 1 unless every student has every case right.";

const CENSUS_USAGE: &str = "\
lifelab census --count N [OPTIONS]
       lifelab census --merge FILE... [-o FILE]";

const CENSUS_EXAMPLES: &str = "\
Examples:
  lifelab census --count 100000                        A table
  lifelab census --count 1000000000 -o big.json        Run it again to resume
  lifelab census --count 100000 --shard 2/4 -o 2.json  The second quarter
  lifelab census --merge ?.json -o all.html            One page for all four";

/// A laboratory for Conway's Game of Life.
#[derive(Parser)]
#[command(name = "lifelab", version, after_help = EXAMPLES, disable_help_subcommand = true)]
#[command(
    override_usage = "lifelab [OPTIONS] [PATTERN]\n       lifelab [OPTIONS] SCRIPT.rhai [ARG]...\n       lifelab COMMAND [OPTIONS]"
)]
pub struct Cli {
    /// A pattern to load (a file, a built-in name, an apgcode, or - for standard input), or a script and its arguments
    #[arg(value_name = "PATTERN|SCRIPT", allow_negative_numbers = true, value_hint = clap::ValueHint::FilePath)]
    pub operands: Vec<String>,

    /// Run this code, and print its value
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    pub eval: Option<String>,

    /// Print the value of the code as JSON
    #[arg(long, requires = "eval")]
    pub json: bool,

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

    /// Run the functions named test_… in scripts
    #[command(after_help = TEST_NOTES)]
    Test(TestArgs),

    /// Grade the outputs or the programs of a class, and say what went wrong
    #[command(override_usage = "lifelab mark CLASS --start FILE... --generations N [OPTIONS]", after_help = MARK_NOTES)]
    Mark(MarkArgs),

    /// List the example scripts, or write them and the patterns to a folder
    Examples(ExamplesArgs),

    /// Count the objects that many random soups leave
    #[command(override_usage = CENSUS_USAGE, after_help = CENSUS_EXAMPLES)]
    Census(CensusArgs),
}

impl Command {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Report(_) => "report",
            Self::Test(_) => "test",
            Self::Mark(_) => "mark",
            Self::Examples(_) => "examples",
            Self::Census(_) => "census",
        }
    }
}

#[derive(Args)]
pub struct ReportArgs {
    /// Files, built-in names, apgcodes, or - for standard input
    #[arg(value_name = "PATTERN", required = true, value_hint = clap::ValueHint::FilePath)]
    pub patterns: Vec<String>,

    /// Try each on these topologies, separated by commas [default: the one that `load` gives it]
    #[arg(long, value_name = "NAMES")]
    pub topology: Vec<String>,

    /// Run each under this rule, whatever its file states
    #[arg(long)]
    pub rule: Option<String>,

    /// Put each on a board of this size, such as 20x30, whatever its file states
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    pub size: Option<Size>,

    /// The report's heading
    #[arg(long, value_name = "TEXT", default_value = "Life test report")]
    pub title: String,

    /// The name below the heading
    #[arg(long, value_name = "NAME")]
    pub author: Option<String>,

    /// Write to this .html, .md, .csv or .json file [default: -, for Markdown on standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Follow each pattern for at most this many generations
    #[arg(long, value_name = "N", default_value_t = crate::analysis::DEFAULT_LIMIT)]
    pub max_generations: u64,
}

#[derive(Args)]
pub struct TestArgs {
    /// Scripts, or folders to look in
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Run only the tests that have this text in their name or in that of their file
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,

    /// Write the results to this .xml (JUnit), .html, .md or .json file too, or with - as Markdown to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct MarkArgs {
    /// A folder with a file or a folder for each student
    pub class: PathBuf,

    /// The starting patterns. A typed grid is as large as its text
    #[arg(long, value_name = "FILE", required = true, num_args = 1.., value_hint = clap::ValueHint::FilePath)]
    pub start: Vec<String>,

    /// How many steps the programs are to take
    #[arg(long, value_name = "N")]
    pub generations: u64,

    /// Try each start on these topologies, separated by commas [default: its own, which is flat for a typed grid]
    #[arg(long, value_name = "LIST")]
    pub topology: Vec<String>,

    /// The rule that the programs are to follow [default: that of the start]
    #[arg(long)]
    pub rule: Option<String>,

    /// Run each student's program with this command, without a shell. {program}, {start}, {generations} and {topology} are filled in, and the start is on standard input
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,

    /// Stop a program after this long
    #[arg(long, value_name = "S", default_value = "10", requires = "run", value_parser = seconds)]
    pub seconds: Duration,

    /// Where to write marks.csv, marks.html and the feedback; - only prints the CSV
    #[arg(short, long, value_name = "FOLDER", default_value = ".")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct ExamplesArgs {
    /// Where to write the folders `scripts` and `patterns`. No file is replaced
    pub folder: Option<PathBuf>,
}

#[derive(Args)]
pub struct CensusArgs {
    /// Run this many soups
    #[arg(long, value_name = "N", required_unless_present = "merge")]
    pub count: Option<u64>,

    /// The text from which the soups are made
    #[arg(long, value_name = "TEXT", default_value_t = Source::default().root)]
    pub root: String,

    /// The index of the first soup
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub start: u64,

    /// One of Catagolue's symmetries, such as C1, D2_+1 or D8_4
    #[arg(long, value_name = "NAME", default_value_t = Source::default().symmetry)]
    pub symmetry: Symmetry,

    /// A rule in any notation, its name, or a rule file
    #[arg(long, default_value_t = Source::default().rule.to_string())]
    pub rule: String,

    /// A soup that has not settled after this many generations is unsettled
    #[arg(long, value_name = "N", default_value_t = Source::default().limits.generations)]
    pub max_generations: u64,

    /// A soup that grows past this many cells is unsettled
    #[arg(long, value_name = "N")]
    pub max_population: Option<u64>,

    /// End the run after this many unsettled soups
    #[arg(long, value_name = "N")]
    pub give_up_after: Option<u64>,

    /// Run only part I of N equal parts of the soups, counting from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Add up these saved censuses instead, and say which soups are missing
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["count", "root", "start", "symmetry", "rule", "shard", "max_generations", "max_population", "give_up_after"])]
    pub merge: Vec<PathBuf>,

    /// Write to this .json, .csv, .html or .txt file. JSON is saved as it goes, and resumed [default: -, for a table on standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Cli {
    /// Reads the process's arguments. If they are wrong, or ask for help, that ends the program.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // clap quotes a wrong argument as it is, so it is given one that cannot steer the terminal.
            let printable =
                std::env::args_os().map(|arg| english::printable(&arg.to_string_lossy()));
            Self::try_parse_from(printable).err().unwrap_or(error).exit()
        })
    }
}

/// The file that `-o` names, unless that is standard output.
pub fn output_file(output: &Option<PathBuf>) -> Option<&Path> {
    output.as_deref().filter(|path| !disk::is_standard_stream(path))
}

/// Ends the program with a message, the usage and status 2.
pub fn wrong_usage(message: impl std::fmt::Display) -> ! {
    Cli::command()
        .error(ErrorKind::ValueValidation, english::printable(&message.to_string()))
        .exit()
}

/// Splits at commas, except for the one inside a grid such as `T30,20`.
pub fn shapes(lists: &[String]) -> Result<Vec<Shape>, Error> {
    let parts = Vec::from_iter(lists.iter().flat_map(|list| list.split(',')).map(str::trim));
    parts
        .chunk_by(|_, next| next.starts_with(char::is_numeric))
        .map(|parts| parts.join(",").parse())
        .collect()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("expected a whole number, 1 or more"))
}

/// One number is a square.
fn size(text: &str) -> Result<Size, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
        return Err("expected rows and columns, such as 20x30".to_owned());
    };
    let grid = Grid::new(Size { rows, cols }, Edges::Flat);
    grid.map(|grid| grid.size).map_err(|error| error.to_string())
}

fn memory(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(0) | Err(_) => Err("expected a size such as 500M or 2G".to_owned()),
        Ok(bytes) => Ok(bytes),
    }
}
