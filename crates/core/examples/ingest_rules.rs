//! Measures the default ingest rules on git histories.
//!
//!     cargo run --release -p bib-core --example ingest_rules -- [--last N] [--calls] [--show] REPOSITORY...
//!
//! *Skipped* is the share of commits that the rules skip. *Lost* counts the commits whose authors changed both
//! product code and five or more lines of a README or of `docs/`, and that the rules skip when those docs are
//! hidden from them. `--show` lists these. `--calls` also runs the whole pipeline against a fake server on
//! loopback whose triage accepts everything, and counts its requests.

use std::{error::Error, path::Path};

use bib_core::{
    Home, Job, Vault,
    config::{Config, ingest::SkipRule},
    git::{Reader, Repository},
    ingest::{
        self, CommitCategory, IngestRequest, IngestStart,
        filter::{self, ChangedFile, Content, Roles},
    },
    settings::{Provider, Settings},
};
use bib_testkit::fake_model::{FakeModel, Reply};
use serde_json::json;
use similar::{ChangeTag, TextDiff};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let (mut last, mut with_calls, mut show, mut repositories) = (500, false, false, Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--last" => last = arguments.next().ok_or("--last needs a number")?.parse()?,
            "--calls" => with_calls = true,
            "--show" => show = true,
            _ => repositories.push(argument),
        }
    }
    if repositories.is_empty() {
        return Err("name one or more git repositories".into());
    }
    let (mut shares, mut all_lost, mut all_documented) = (0.0, 0, 0);
    for path in &repositories {
        let Figures { commits, skipped, lost, documented } = measure(Path::new(path), last, show)?;
        let share = 100.0 * skipped as f64 / commits.max(1) as f64;
        println!("{path}: skipped {skipped} of {commits} ({share:.1}%), lost {lost} of {documented}");
        if with_calls {
            let (calls, remaining) = count_calls(Path::new(path), last)?;
            println!("  {calls} calls, against {} at two for each remaining commit", 2 * remaining);
        }
        (shares, all_lost, all_documented) = (shares + share, all_lost + lost, all_documented + documented);
    }
    let (mean, loss) =
        (shares / repositories.len() as f64, 100.0 * all_lost as f64 / all_documented.max(1) as f64);
    println!("mean skipped {mean:.1}%, lost {all_lost} of {all_documented} ({loss:.1}%)");
    Ok(())
}

#[derive(Default)]
struct Figures {
    commits: usize,
    skipped: usize,
    lost: usize,
    documented: usize,
}

fn measure(path: &Path, last: u32, show: bool) -> Result<Figures> {
    let (repository, config) = (Repository::open(path)?, Config::default());
    let (reader, roles) =
        (repository.reader(), Roles { config: &config, rules: &config.ingest, vault_prefix: None });
    let mut figures = Figures::default();
    let history =
        reader.walk(reader.head()?, &[])?.filter(|commit| !commit.as_ref().is_ok_and(|it| it.is_merge()));
    for commit in history.take(last as usize) {
        let commit = commit?;
        let files = filter::files::of(&reader, &commit, roles)?;
        figures.commits += 1;
        figures.skipped += usize::from(filter::judge(&reader, &commit, files.clone(), roles)?.rule.is_some());

        let (docs, rest): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_doc(&file.path));
        if rest.iter().any(|file| is_product(&file.path)) && changed_lines(&reader, &docs)? >= 5 {
            let rule: Option<SkipRule> = filter::judge(&reader, &commit, rest, roles)?.rule;
            figures.documented += 1;
            figures.lost += usize::from(rule.is_some());
            if let Some(rule) = rule.filter(|_| show) {
                println!("  lost to {}: {} {}", rule.name(), commit.id.to_hex_with_len(8), commit.subject());
            }
        }
    }
    Ok(figures)
}

fn is_doc(path: &str) -> bool {
    filter::name_of(path).to_lowercase().starts_with("readme") || path.starts_with("docs/")
}

/// The benchmark's own idea of product code, so that a file which the rules misjudge counts against them.
fn is_product(path: &str) -> bool {
    let path = path.to_lowercase();
    let extension = path.rsplit('.').next().unwrap_or_default();
    let is_aside = |part| filter::among("test tests spec docs website examples scripts", part);
    filter::among("py ts tsx js jsx cs rs go java kt rb php c cc cpp h swift vue svelte", extension)
        && !path.split(['/', '.', '_', '-']).any(is_aside)
        && !path.starts_with('.')
        && path != "setup.py"
}

fn changed_lines(reader: &Reader, files: &[ChangedFile]) -> Result<usize> {
    let mut lines = 0;
    for file in files {
        if let Content::Text(before, after) = file.read(reader)? {
            let diff = TextDiff::from_lines(&before, &after);
            lines += diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal).count();
        }
    }
    Ok(lines)
}

/// The requests of a whole run into an empty vault, and how many commits passed the rules.
fn count_calls(repository: &Path, last: u32) -> Result<(usize, usize)> {
    let server = FakeModel::answering(|_| {
        let verdicts: Vec<_> = (1..=100).map(|number| json!({ "number": number, "matters": true })).collect();
        Reply::json(json!({ "verdicts": verdicts, "reason": "Nothing to write." }))
    });
    let (home, folder) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let vault = Vault::open(&Home::at(home.path()), folder.path())?;
    if std::env::vars_os().any(|(name, _)| name.to_string_lossy().starts_with("BIB_")) {
        return Err("unset the BIB_ variables first: they could send the calls to a real model".into());
    }
    Settings::update(vault.home(), |settings| {
        settings.provider = Provider::Openai;
        if let Some(chosen) = settings.server_mut(Provider::Openai) {
            (chosen.url, chosen.model) =
                (Some(format!("{}/v1", server.url())), Some("claude-haiku-5-5".to_owned()));
        }
        Ok(())
    })?;
    let request = IngestRequest {
        repository: Some(repository.to_owned()),
        start: Some(IngestStart::Last(last)),
        no_model: false,
    };
    let report = ingest::ingest(&vault, request, &Job::default())?;
    let of = |category| report.commits.iter().filter(|commit| commit.category == category).count();
    if of(CommitCategory::Pending) > 0 {
        let failure =
            report.commits.iter().find_map(|commit| commit.failure.as_ref()).or(report.stopped.as_ref());
        return Err(format!("the run left commits pending: {failure:?}").into());
    }
    Ok((server.requests().len(), of(CommitCategory::ProcessDeep)))
}
