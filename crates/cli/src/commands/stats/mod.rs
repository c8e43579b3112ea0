//! `bib stats` and `bib log`.

mod log;
mod report;

use bib_core::{Result, log::LogPeriod, stats};

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show what became of the commits and what was spent, over the last 7 days unless told otherwise
    #[command(after_help = "Examples:
  bib stats
  bib stats --days 30 --daily
  bib stats --from 2027-01-01 --to 2027-01-31")]
    Stats {
        #[command(flatten)]
        period: Period,
        /// Add a table of the days
        #[arg(long)]
        daily: bool,
    },
    /// List, add, import or export rows of the log
    #[command(subcommand)]
    Log(log::Command),
}

#[derive(clap::Args)]
pub struct Period {
    /// The last N days
    #[arg(long, value_name = "N", conflicts_with = "from")]
    days: Option<u32>,
    /// The first day, as 2027-01-31
    #[arg(long, value_name = "DAY")]
    from: Option<String>,
    /// The last day [default: today]
    #[arg(long, value_name = "DAY")]
    to: Option<String>,
    /// One day alone
    #[arg(long, conflicts_with_all = ["days", "from", "to"])]
    day: Option<String>,
}

impl Period {
    fn given(self) -> Option<LogPeriod> {
        let (from, to) = (self.from.or(self.day.clone()), self.to.or(self.day));
        (self.days.is_some() || from.is_some() || to.is_some()).then(|| LogPeriod {
            days: self.days.unwrap_or(LogPeriod::default().days),
            from,
            to,
        })
    }
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Stats { period, daily } => {
                let answer = stats::pipeline_report(&cx.vault()?, period.given().unwrap_or_default())?;
                cx.show(&answer, |screen, answer| report::show(screen, answer, daily))
            }
            Self::Log(command) => command.run(cx),
        }
    }
}
