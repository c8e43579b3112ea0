//! What ingest answers, for people.

use std::collections::BTreeSet;

use bib_core::ingest::{
    CommitCategory, CommitDetail, CommitList, IngestCommit, IngestEstimate, IngestReport, PendingCommits,
    RulesInForce, SourceList, short,
};
use bib_text::lines;

use crate::terminal::{BAD, FAINT, GOOD, PLAIN, STRONG, Screen, WARN, count, dollars, time, word};

/// A longer run shows only its totals and the latest commits.
const ROWS: usize = 20;

fn price(usd: Option<f64>) -> String {
    usd.map_or("an unknown amount".to_owned(), |usd| format!("about {}", dollars(usd)))
}

fn numbers(ids: &[i64]) -> String {
    ids.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

fn table<'a>(screen: &mut Screen, commits: impl Iterator<Item = &'a IngestCommit>) {
    let row = |commit: &IngestCommit| {
        let detail = match (commit.rule, commit.awaits, commit.proposals.last()) {
            (Some(rule), ..) => rule.name(),
            (_, Some(stage), _) => format!("awaits {}", word(stage)),
            (.., Some(proposal)) => format!("proposal {proposal}"),
            _ => String::new(),
        };
        [short(&commit.commit).to_owned(), word(commit.category), detail, lines::excerpt(&commit.subject)]
    };
    screen.table(["commit", "verdict", "", "subject"], commits.map(row));
}

fn left_out(screen: &mut Screen, unreadable: &[String]) {
    for path in unreadable {
        screen.line_in(
            WARN,
            format!("{path} could not be opened. Restore it, or use `bib ingest repos remove`."),
        );
    }
}

pub fn report(screen: &mut Screen, report: &IngestReport) {
    let of = |category| report.commits.iter().filter(|commit| commit.category == category).count();
    if report.commits.is_empty() {
        screen.line("No new commits.");
    } else {
        table(screen, report.commits.iter().take(ROWS));
        if report.commits.len() > ROWS {
            screen.line_in(FAINT, format!("and {} more: see `bib ingest list`", report.commits.len() - ROWS));
        }
        let parts = [
            (CommitCategory::SkipPreLlm, "skipped by the rules"),
            (CommitCategory::SkipHaiku, "skipped by triage"),
            (CommitCategory::ProcessDeep, "processed"),
            (CommitCategory::Reconcile, "reconciled"),
            (CommitCategory::Pending, "pending"),
        ];
        let parts = parts.iter().filter(|(category, _)| of(*category) > 0);
        let parts: Vec<String> =
            parts.map(|(category, words)| format!("{} {words}", of(*category))).collect();
        screen.line("").line(format!("{}: {}.", count(report.commits.len(), "commit"), parts.join(", ")));
    }
    if let Some(model) = &report.model {
        screen.line(format!("Spent {} with {model}.", dollars(report.spent_usd)));
    }
    if !report.proposals.is_empty() {
        screen.line_in(
            GOOD,
            format!("Queued {}: see `bib review list`.", count(report.proposals.len(), "proposal")),
        );
    }
    let failures = report.commits.iter().flat_map(|commit| &commit.failure).map(ToString::to_string);
    let dropped = report
        .commits
        .iter()
        .flat_map(|commit| &commit.dropped)
        .map(|part| format!("Left out of a reply: {part}"));
    for notice in failures.chain(dropped).collect::<BTreeSet<_>>() {
        screen.line_in(WARN, notice);
    }
    left_out(screen, &report.unreadable);
    for path in &report.unstarted {
        screen.line_in(
            WARN,
            format!("{path} was left out. Start it with --repo, and --last N or --since REV."),
        );
    }
    if let Some(stop) = report.stopped.as_ref().filter(|stop| stop.is_pause()) {
        screen.line_in(WARN, stop);
    } else if of(CommitCategory::Pending) > 0 && report.model.is_none() && report.stopped.is_none() {
        let cost = price(report.estimated_cost_usd);
        screen.line(format!("A model would write up the pending commits for {cost}: see `bib settings`."));
    }
}

pub fn estimate(screen: &mut Screen, estimate: &IngestEstimate) {
    left_out(screen, &estimate.unreadable);
    let (total, skipped) = (estimate.commits.len(), estimate.skipped);
    if total == 0 {
        screen.line("There are no commits in that range.");
        return;
    }
    let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / total as f64);
    let rows = estimate
        .by_rule
        .iter()
        .map(|it| [it.rule.name(), it.count.to_string(), share(it.count), it.rule.to_string()]);
    if skipped > 0 {
        screen.table(["rule", "commits", "share", ""], rows).line("");
    }
    screen.line_in(
        STRONG,
        format!("The rules would skip {skipped} of {} ({}).", count(total, "commit"), share(skipped)),
    );
    if total > skipped {
        let (model, cost) = (&estimate.with_a_model, price(estimate.estimated_cost_usd));
        let calls = count(model.calls, "call");
        screen.line(format!(
            "The rest would take {calls} to {} and cost {cost}, if triage lets all through.",
            model.model
        ));
    }
}

pub fn list(screen: &mut Screen, list: &CommitList) {
    if list.commits.is_empty() {
        screen.line("No commit matches. `bib ingest` reads new ones.");
    } else {
        table(screen, list.commits.iter());
        screen.line_in(
            FAINT,
            format!("{} of {}; {} pending in all", list.commits.len(), list.total, list.pending),
        );
    }
}

pub fn detail(screen: &mut Screen, detail: &CommitDetail) {
    let commit = &detail.commit;
    screen.line_in(STRONG, format!("{}  {}", short(&commit.commit), commit.subject));
    screen.line_in(FAINT, format!("{}, {}", commit.author, time(commit.committed_at)));
    let facts = [
        ("Repository", commit.repository.clone()),
        ("Verdict", Some(word(commit.category))),
        ("Awaits", commit.awaits.map(word)),
        ("Rule", commit.rule.map(|rule| format!("{}. {rule}", rule.name()))),
        ("Same as", commit.same_as.clone()),
        ("Reason", commit.reason.clone()),
        ("Calls", Some(numbers(&commit.calls))),
        ("Proposals", Some(numbers(&commit.proposals))),
        ("Failure", commit.failure.as_ref().map(ToString::to_string)),
        ("Files", Some(detail.files.join(", "))),
    ];
    let dropped = commit.dropped.iter().map(|part| ("Left out", Some(part.to_string())));
    for (name, value) in facts.into_iter().chain(dropped) {
        value
            .filter(|value| !value.is_empty())
            .map(|value| screen.styled(FAINT, format!("{name:<11}")).line(value));
    }
    if matches!(commit.category, CommitCategory::SkipPreLlm | CommitCategory::SkipHaiku) {
        screen.line(format!("To process it anyway: `bib ingest process {}`", short(&commit.commit)));
    }
    screen.line("");
    for line in detail.diff.as_deref().unwrap_or("The repository no longer has this commit.").lines() {
        let style = match line.as_bytes() {
            [b'-', b'-', b'-', b' ', ..] => STRONG,
            [b'-', ..] => BAD,
            [b'+', ..] => GOOD,
            _ => PLAIN,
        };
        screen.line_in(style, line);
    }
}

pub fn pending(screen: &mut Screen, pending: &PendingCommits) {
    for group in &pending.groups {
        for commit in &group.commits {
            screen.line_in(STRONG, format!("{}  {}", short(&commit.commit), commit.subject));
        }
        screen.line("").line(&group.context);
    }
    let (commits, groups) = (count(pending.total_commits, "commit"), count(pending.total_groups, "group"));
    screen.line_in(FAINT, format!("{commits} pending, in {groups}."));
}

pub fn sources(screen: &mut Screen, list: &SourceList) {
    if list.repositories.is_empty() {
        screen.line("The vault is in no git repository. Add one with `bib ingest repos add DIR`.");
    }
    for source in &list.repositories {
        let notes = [
            (source.holds_vault, "  holds the vault"),
            (!source.is_readable, "  cannot be opened"),
            (source.needs_start, "  not started: give --last N or --since REV"),
        ];
        let notes: String = notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note).collect();
        screen.styled(PLAIN, &source.path).line_in(FAINT, notes);
    }
}

pub fn rules(screen: &mut Screen, shown: &RulesInForce) {
    let settings = serde_json::json!(shown.rules);
    let rows =
        settings.as_object().into_iter().flatten().map(|(name, value)| [name.clone(), value.to_string()]);
    screen.table(["setting", "value"], rows).line("");
    let state = |rule| if shown.rules.is_on(rule) { "on" } else { "off" }.to_owned();
    screen.table(
        ["rule", "", ""],
        shown.optional.iter().map(|rule| [rule.name(), state(*rule), rule.to_string()]),
    );
}
