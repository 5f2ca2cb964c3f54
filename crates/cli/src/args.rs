//! The command line's grammar.

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

/// Runs Animat Lab scenarios, experiments and marking, with the same results as the page.
#[derive(Parser)]
#[command(name = "animat", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Who the output is for
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// How many cores to use [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a scenario and print its metrics
    Run(RunArgs),
    /// Print a scenario's link
    Link {
        #[command(flatten)]
        scenario: ScenarioArgs,
        /// The page's address, to put before the `#`
        #[arg(long, value_name = "URL", default_value = "")]
        base: String,
    },
    /// Check a plan, behaviours or a world
    Check(CheckArgs),
    /// List the presets, lessons, challenges, worlds and tournaments
    List,
    /// Run a scenario under several conditions, on the same seeds
    Sweep(SweepArgs),
    /// Find the settings that give the highest or the lowest of a metric
    Search(SearchArgs),
    /// Rerun a study, with its published results beside ours
    Reproduce {
        /// foraging or colony
        study: String,
        /// The first seed
        #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
        seed: String,
        #[command(flatten)]
        results: ResultArgs,
    },
    /// Mark a class from its links
    Grade(GradeArgs),
    /// Play a class's entries against each other
    Tournament(TournamentArgs),
}

#[derive(Args)]
#[command(group = ArgGroup::new("raw").args(["series", "trace"]).multiple(true))]
pub struct RunArgs {
    #[command(flatten)]
    pub scenario: ScenarioArgs,
    /// Print means over this many seeds, counting up from the scenario's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub trials: Option<String>,
    /// Also write every metric over time as CSV. With - it is all that is printed.
    #[arg(long, value_name = "FILE")]
    pub series: Option<PathBuf>,
    /// Also write a row for each creature and tick as CSV. With - it is all that is printed.
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Sample those at exactly every Nth tick
    #[arg(long, value_name = "N", requires = "raw", allow_negative_numbers = true)]
    pub every: Option<String>,
}

#[derive(Args)]
pub struct CheckArgs {
    /// A .lap, .behaviours or .world file, or - for standard input
    pub file: PathBuf,
    /// Check names against this world, preset, scenario file, .world file or link
    #[arg(long)]
    pub world: Option<String>,
    /// Let a plan use the senses and actions of these behaviours
    #[arg(long, alias = "behaviors", value_name = "[SPECIES=]FILE", requires = "world")]
    pub behaviours: Vec<String>,
}

#[derive(Args)]
pub struct ClassArgs {
    /// A built-in lesson's name, or a lesson file
    pub lesson: String,
    /// The class's links, as CSV, .xlsx or a course site's zip of submissions, or - for standard input
    pub file: PathBuf,
    /// The first seed [default: the lesson's]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// The page's address, for the links to watch
    #[arg(long, value_name = "URL", default_value = "")]
    pub base: String,
}

#[derive(Args)]
pub struct TournamentArgs {
    #[command(flatten)]
    pub class: ClassArgs,
    /// Enter the lesson's built-in opponents too
    #[arg(long)]
    pub opponents: bool,
    /// Give each entry's code in place of a name
    #[arg(long)]
    pub hide_names: bool,
    /// Also write every match, with a link to watch it, as CSV
    #[arg(long, value_name = "FILE")]
    pub matches: Option<PathBuf>,
}

#[derive(Args)]
pub struct GradeArgs {
    #[command(flatten)]
    pub class: ClassArgs,
    /// Also write the marks as a file to import into Moodle or Canvas
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The assignment that takes the marks, in a Canvas gradebook with several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub assignment: Option<String>,
}

#[derive(Args, Default)]
pub struct ScenarioArgs {
    /// A world's or preset's name, a scenario or .world file, or a link
    pub scenario: String,
    /// Change a setting
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Use this plan, for one species or for all
    #[arg(long, value_name = "[SPECIES=]FILE")]
    pub plan: Vec<String>,
    /// Use these behaviours, for one species or for all
    #[arg(long, alias = "behaviors", value_name = "[SPECIES=]FILE")]
    pub behaviours: Vec<String>,
    /// The seed, or the first of several
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// The length of a trial
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub ticks: Option<String>,
}

#[derive(Args)]
pub struct SweepArgs {
    #[command(flatten)]
    pub scenario: ScenarioArgs,
    /// A list or a range: latch=0,50,100 or latch=0..100:10. To compare texts: plan=a.lap,b.lap or behaviours.ants=a,b
    #[arg(long, value_name = "KEY=VALUES")]
    pub vary: Vec<String>,
    /// The metric to plot and test [default: the world's main one]
    #[arg(long)]
    pub metric: Option<String>,
    /// The confidence level of the tests, in percent [default: 95]
    #[arg(long, value_name = "PERCENT")]
    pub confidence: Option<f64>,
    /// Compare each condition with the one before it, not with the first
    #[arg(long)]
    pub stepwise: bool,
    /// The factor along which the tests run [default: the first]
    #[arg(long, value_name = "KEY")]
    pub test: Option<String>,
    /// Put the conditions with the highest or the lowest mean first
    #[arg(long, value_enum)]
    pub sort: Option<Sort>,
    /// Give time courses: the figure, and the rows of CSV and JSON
    #[arg(long)]
    pub over_time: bool,
    /// Sample those at every Nth tick [default: 50 times in a trial]
    #[arg(long, value_name = "N", requires = "over_time", allow_negative_numbers = true)]
    pub every: Option<String>,
    #[command(flatten)]
    pub results: ResultArgs,
    #[command(flatten)]
    pub figure: FigureArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Sort {
    Highest,
    Lowest,
}

#[derive(Args)]
#[command(next_help_heading = "Where the factors go in the figure")]
pub struct FigureArgs {
    /// Along the axis
    #[arg(long, value_name = "KEY", conflicts_with = "over_time")]
    pub axis: Option<String>,
    /// A line for each value
    #[arg(long, alias = "colors", value_name = "KEY")]
    pub colours: Vec<String>,
    /// A panel for each value
    #[arg(long, value_name = "KEY")]
    pub panels: Vec<String>,
    /// Averaged over
    #[arg(long, value_name = "KEY")]
    pub average: Vec<String>,
    /// Draw the factor in colours as the other axis of a heat map
    #[arg(long, conflicts_with = "over_time")]
    pub heat_map: bool,
}

#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub scenario: ScenarioArgs,
    /// A setting and its range: latch=0..800
    #[arg(long, value_name = "KEY=A..B")]
    pub vary: Vec<String>,
    /// The metric to make as high as can be
    #[arg(long, alias = "maximize", value_name = "METRIC")]
    pub maximise: Option<String>,
    /// The metric to make as low as can be
    #[arg(long, alias = "minimize", value_name = "METRIC", conflicts_with = "maximise")]
    pub minimise: Option<String>,
    /// A bound on a metric's mean, in quotes: 'dead<=0'
    #[arg(long, value_name = "METRIC<=N")]
    pub require: Vec<String>,
    /// Trials in all [default: 2000 for each setting]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub trials: Option<String>,
    /// Also write how flat the optimum is as SVG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
}

#[derive(Args)]
pub struct ResultArgs {
    /// Trials in each condition [default: 15, or 40 for the colony report]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub trials: Option<String>,
    /// Print a row for each trial
    #[arg(long)]
    pub per_trial: bool,
    /// Also write the figure as SVG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
}
