//! `bib run`, `bib hook`, `bib mcp` and `bib doctor`: work that goes on while the window is closed.

use std::path::PathBuf;

use bib_core::{
    Result, agent, doctor,
    error::At,
    hook::{self, HookRequest},
    round::{self, RoundPart, RoundReport, RoundRequest, RoundState, RoundTally},
};

use crate::{
    context::Context,
    mcp,
    terminal::{self, BAD, FAINT, GOOD, Screen, count, word},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Do the whole round within the caps: ingest, mirrors, links and lint
    ///
    /// One failing step does not stop the others, and makes the exit status 2. If a round is already under way,
    /// this one does nothing. Links are written only in a vault that is switched to live.
    #[command(after_help = "Examples:\n  bib run\n  bib run --no-model --skip links")]
    Run {
        /// Leave steps out: ingest, mirrors, links or lint
        #[arg(long, value_name = "STEP", value_delimiter = ',', value_parser = terminal::parse_word::<RoundPart>)]
        skip: Vec<RoundPart>,
        /// Do only what is free, even if a model is set up
        #[arg(long)]
        no_model: bool,
    },
    /// Ingest each commit in the background, through git's post-commit hook
    #[command(
        subcommand,
        after_help = "Examples:\n  bib hook install\n  bib hook install --repo ../firmware --no-model"
    )]
    Hook(Hook),
    /// Serve the vault to a coding agent over MCP, on standard input and output
    #[command(
        after_help = "Examples:\n  claude mcp add bibliotecario -- bib --vault ~/wiki mcp\n  bib mcp --setup"
    )]
    Mcp {
        /// Print what registers this server with Claude Code, Claude Desktop and Cursor
        #[arg(long)]
        setup: bool,
    },
    /// Check the settings, the key, git and the database
    Doctor,
}

#[derive(clap::Subcommand)]
pub enum Hook {
    /// Add the hook, keeping any that is there
    Install(HookOptions),
    /// Remove the hook, and nothing else
    Uninstall {
        /// By default, the repository that holds the vault
        #[arg(long, value_name = "DIR")]
        repo: Option<PathBuf>,
    },
    /// What the hook runs: wait out a rebase, ingest, and carry over what mirrors can for free
    Run(HookOptions),
}

#[derive(clap::Args)]
pub struct HookOptions {
    /// By default, the repository that holds the vault
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// Apply only the free rules, and leave the rest to `bib run` or an agent
    #[arg(long)]
    no_model: bool,
}

impl From<HookOptions> for HookRequest {
    fn from(HookOptions { repo, no_model }: HookOptions) -> Self {
        Self { repository: repo, no_model }
    }
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let vault = cx.vault()?;
        let program = || std::env::current_exe().at("bib");
        match self {
            Self::Run { skip, no_model } => {
                show_round(cx, &cx.job(|job| round::run(&vault, RoundRequest { skip, no_model }, job))?)
            }
            Self::Hook(Hook::Install(options)) => {
                let state = cx.job(|job| hook::install(&vault, options.into(), &program()?, job))?;
                cx.show(&state, |screen, state| {
                    let done = if state.changed { "Installed" } else { "Already installed" };
                    screen.line(format!(
                        "{done} in {}. New commits are ingested in the background.",
                        state.file.display()
                    ));
                    if state.in_work_tree {
                        screen.line("That file is in the work tree, and now names your own folders. Don't commit those lines.");
                    }
                })
            }
            Self::Hook(Hook::Uninstall { repo }) => {
                cx.show(&hook::uninstall(&vault, repo.as_deref())?, |screen, state| {
                    screen.line(format!(
                        "{} {}.",
                        if state.changed { "Removed from" } else { "It was not in" },
                        state.file.display()
                    ));
                })
            }
            Self::Hook(Hook::Run(options)) => {
                let report = cx.job(|job| hook::run(&vault, options.into(), job))?;
                show_round(
                    cx,
                    &report.unwrap_or(RoundReport { already_running: true, ..RoundReport::default() }),
                )
            }
            Self::Mcp { setup: false } => mcp::serve(vault),
            Self::Mcp { setup: true } => cx.show(&agent::setup(&vault)?, |screen, setup| {
                screen.line_in(FAINT, "Claude Code:").line(&setup.claude_code).line("");
                screen
                    .line_in(
                        FAINT,
                        "Claude Desktop (claude_desktop_config.json) and Cursor (.cursor/mcp.json):",
                    )
                    .line(&setup.json);
            }),
            Self::Doctor => {
                let checkup = doctor::check(&vault, &program()?);
                cx.check(checkup.passed);
                cx.show(&checkup, |screen, checkup| {
                    for check in &checkup.checks {
                        let (style, verdict) = if check.passed { (GOOD, "ok  ") } else { (BAD, "FAIL") };
                        screen.styled(style, verdict).line(format!("  {:<9} {}", check.name, check.detail));
                    }
                })
            }
        }
    }
}

fn show_round(cx: &Context, report: &RoundReport) -> Result<()> {
    cx.show(report, round_report)?;
    report.failures().for_each(|error| cx.fail(error));
    Ok(())
}

fn round_report(screen: &mut Screen, report: &RoundReport) {
    if report.already_running {
        screen.line("Another run is under way in this vault, so this one did nothing.");
        return;
    }
    for step in &report.steps {
        let state = match step.state {
            RoundState::Done => None,
            RoundState::Failed => Some("Failed.".to_owned()),
            RoundState::NotSetUp | RoundState::Paused => step.message.clone(),
        };
        let said: Vec<String> = step.tally.map(tally).into_iter().chain(state).collect();
        screen.styled(FAINT, format!("{:<9}", word(step.part))).line(said.join(" "));
    }
    screen.line(format!(
        "{} in Review. This run cost {}.",
        count(report.waiting, "proposal"),
        terminal::dollars(report.cost_usd)
    ));
}

fn tally(tally: RoundTally) -> String {
    match tally {
        RoundTally::Ingest { commits, pending, proposals } => {
            format!(
                "{}, {pending} awaiting a model, {}.",
                count(commits, "commit"),
                count(proposals, "proposal")
            )
        }
        RoundTally::Mirrors { behind, open } => format!("{behind} behind, {open} with changes still open."),
        RoundTally::Links { proposed, written: 0 } => format!("Proposed for {}.", count(proposed, "page")),
        RoundTally::Links { proposed, written } => {
            format!("Proposed for {}, written in {written}.", count(proposed, "page"))
        }
        RoundTally::Lint { findings, fixable } => {
            format!("{}, {fixable} with a certain fix.", count(findings, "finding"))
        }
    }
}
