//! `bib ingest`: running the pipeline, and looking at what it decided.

mod show;
mod start;

use std::path::PathBuf;

use bib_core::{
    Error, Result, Vault,
    config::ingest::SkipRule,
    ingest::{
        self, AnswerCommitsRequest, CommitCategory, CommitsRequest, EstimateIngestRequest, IngestError,
        IngestReport, IngestRequest, IngestStart, PendingCommitsRequest, ProcessAnywayRequest, WikiUpdate,
    },
    log::LogPeriod,
    review::Author,
};

use crate::{
    context::Context,
    terminal::{count, parse_word},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Turn new git commits into proposals for the wiki
    #[command(
        args_conflicts_with_subcommands = true,
        after_help = "Examples:
  bib ingest --estimate --last 500      what the rules would skip, and what the rest would cost
  bib ingest --last 50                  the first run has to be told where to start
  bib ingest                            later runs go on from there
  bib ingest --repo ../api --since v2.0
  bib ingest --estimate --set small_lines=4 --set exclude+=legacy/"
    )]
    Ingest {
        #[command(flatten)]
        run: Run,
        #[command(subcommand)]
        action: Option<Action>,
    },
}

#[derive(clap::Args)]
pub struct Run {
    /// Only this repository [default: the one that holds the vault, and those added]
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// The newest N commits that are not merges
    #[arg(long, value_name = "N", group = "start")]
    last: Option<u32>,
    /// The commits after this id, tag or branch
    #[arg(long, value_name = "REV", group = "start")]
    since: Option<String>,
    /// The whole history, which is also the default with --estimate
    #[arg(long, group = "start")]
    all: bool,
    /// Only replay the free rules: call no model and store nothing
    #[arg(long)]
    estimate: bool,
    /// Estimate with this change to the rules, without saving it
    #[arg(long, value_name = "NAME=VALUE", requires = "estimate")]
    set: Vec<String>,
    /// Do only the free tiers, even if a model is chosen
    #[arg(long)]
    no_model: bool,
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// List commits with their verdicts, the latest first
    #[command(after_help = "Examples:
  bib ingest list --category pending
  bib ingest list --rule small_fix --day 2027-01-31")]
    List {
        /// skip_pre_llm, skip_haiku, process_deep, reconcile or pending
        #[arg(long, value_parser = parse_word::<CommitCategory>)]
        category: Option<CommitCategory>,
        /// Only those that this rule skipped
        #[arg(long, value_parser = parse_word::<SkipRule>)]
        rule: Option<SkipRule>,
        /// Only those decided on this day, as 2027-01-31
        #[arg(long)]
        day: Option<String>,
        /// Only those that this call was about
        #[arg(long, value_name = "ID")]
        call: Option<i64>,
        /// How many to pass over
        #[arg(long, value_name = "N", default_value_t)]
        offset: u32,
        /// How many to list, at most 1,000
        #[arg(long, value_name = "N", default_value_t = CommitsRequest::default().limit)]
        limit: u32,
    },
    /// Show a commit's verdict, calls, proposals and diff
    #[command(after_help = "Example:\n  bib ingest show 3f2a91c")]
    Show {
        /// Its id, or the first digits
        commit: String,
    },
    /// Process skipped commits anyway, past the rules and triage
    #[command(after_help = "Example:\n  bib ingest process 3f2a91c 77b0e12")]
    Process {
        /// Their ids, or the first digits
        #[arg(required = true)]
        commits: Vec<String>,
        /// Only mark them as pending
        #[arg(long)]
        no_model: bool,
    },
    /// Decide that pending commits need nothing in the wiki
    #[command(after_help = "Example:\n  bib ingest dismiss 3f2a91c --reason 'Documented by hand'")]
    Dismiss {
        /// Their ids, or the first digits
        #[arg(required = true)]
        commits: Vec<String>,
        /// Why, to be shown with the verdict
        #[arg(long, default_value = "")]
        reason: String,
    },
    /// Show what a model would be sent for the pending commits
    #[command(after_help = "Example:\n  bib ingest pending --offset 1")]
    Pending {
        /// How many groups of commits to pass over
        #[arg(long, value_name = "N", default_value_t)]
        offset: u32,
        /// How many groups to show, at most 20
        #[arg(long, value_name = "N", default_value_t = PendingCommitsRequest::default().limit)]
        limit: u32,
    },
    /// List, add or remove source repositories
    #[command(after_help = "Examples:\n  bib ingest repos\n  bib ingest repos add ../api")]
    Repos {
        #[command(subcommand)]
        change: Option<RepoChange>,
    },
    /// Show the free rules, or change them in bibliotecario.toml
    #[command(after_help = "Examples:
  bib ingest rules
  bib ingest rules small_lines=4 exclude+=legacy/,*.gen.ts
  bib ingest rules off+=small_fix bots-=weblate")]
    Rules {
        /// A list also takes += and -=, with commas between its entries
        #[arg(value_name = "NAME=VALUE")]
        settings: Vec<String>,
    },
}

#[derive(clap::Subcommand)]
pub enum RepoChange {
    /// Add a checkout or a bare repository
    Add { dir: PathBuf },
    /// Stop reading a repository. Its commits keep their verdicts
    Remove { dir: PathBuf },
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let (Self::Ingest { run, action }, vault) = (self, cx.vault()?);
        match action {
            Some(action) => action.run(cx, &vault),
            None => run.run(cx, &vault),
        }
    }
}

impl Run {
    fn run(self, cx: &Context, vault: &Vault) -> Result<()> {
        let start = self.last.map(IngestStart::Last).or(self.since.map(IngestStart::Since));
        let (repository, start) = (self.repo, start.or(self.all.then_some(IngestStart::All)));
        if self.estimate {
            let request = EstimateIngestRequest {
                repository,
                start,
                rules: Some(ingest::rules_with(vault, &self.set)?),
            };
            return cx.show(&cx.job(|job| ingest::estimate(vault, request, job))?, show::estimate);
        }
        let request = IngestRequest { repository, start, no_model: self.no_model };
        let report = match cx.job(|job| ingest::ingest(vault, request.clone(), job)) {
            Err(Error::Ingest(IngestError::StartNeeded { repository })) if start::can_ask() => {
                let start = start::ask(&repository).ok_or(IngestError::StartNeeded { repository })?;
                cx.job(|job| ingest::ingest(vault, IngestRequest { start: Some(start), ..request }, job))?
            }
            report => report?,
        };
        conclude(cx, &report)
    }
}

fn conclude(cx: &Context, report: &IngestReport) -> Result<()> {
    cx.show(report, show::report)?;
    report.fault().into_iter().for_each(|fault| cx.fail(&fault.clone().into()));
    Ok(())
}

impl Action {
    fn run(self, cx: &Context, vault: &Vault) -> Result<()> {
        match self {
            Self::List { category, rule, day, call, offset, limit } => {
                let period = day.map(|day| LogPeriod {
                    from: Some(day.clone()),
                    to: Some(day),
                    ..LogPeriod::default()
                });
                let request = CommitsRequest { period, category, rule, call, offset, limit };
                cx.show(&ingest::commits(vault, request)?, show::list)
            }
            Self::Show { commit } => cx.show(&ingest::commit_detail(vault, &commit)?, show::detail),
            Self::Process { commits, no_model } => {
                let request = ProcessAnywayRequest { commits, no_model };
                conclude(cx, &cx.job(|job| ingest::process_anyway(vault, request, job))?)
            }
            Self::Dismiss { commits, reason } => {
                let request = AnswerCommitsRequest {
                    commits,
                    replaces: None,
                    update: WikiUpdate { reason, ..WikiUpdate::default() },
                };
                cx.show(&ingest::answer_commits(vault, request, Author::Person)?, |screen, answer| {
                    screen.line(format!("Dismissed {}.", count(answer.commits.len(), "commit")));
                })
            }
            Self::Pending { offset, limit } => cx.show(
                &ingest::pending_commits(vault, PendingCommitsRequest { offset, limit })?,
                show::pending,
            ),
            Self::Repos { change } => {
                let sources = match change {
                    None => ingest::sources(vault),
                    Some(RepoChange::Add { dir }) => ingest::add_source(vault, &dir),
                    Some(RepoChange::Remove { dir }) => ingest::remove_source(vault, &dir),
                };
                cx.show(&sources?, show::sources)
            }
            Self::Rules { settings } if settings.is_empty() => cx.show(&ingest::rules(vault)?, show::rules),
            Self::Rules { settings } => cx.show(
                &ingest::save_rules(vault, ingest::rules_with(vault, &settings)?)?,
                |screen, saved| {
                    screen.line(match saved.operation {
                        Some(id) => format!("Saved in bibliotecario.toml. `bib undo {id}` takes it back."),
                        None => "The rules were already so.".to_owned(),
                    });
                },
            ),
        }
    }
}
