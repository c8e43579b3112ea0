//! The sample wiki: a copy to play with, on which the real features have run, with no model.

use bib_text::{Edit, VaultPath, edit};
use include_dir::{Dir, include_dir};

use crate::{
    Home, Job, Result, Vault,
    cause::Cause,
    clock,
    enrich::{self, EnrichRequest},
    log::{self, LogEntry, RecordedCost},
    mirror::{self, AddPairRequest, MirrorSyncRequest},
    own_files,
    review::{self, Author, Change, Draft},
};

static WIKI: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample");

/// Makes a fresh copy among the user's data, and opens it. Earlier copies stay, since they may have been edited.
pub fn create(home: &Home, job: &Job) -> Result<Vault> {
    let samples = home.data.join("samples");
    let turn = own_files::Lock::wait(&samples.join("create.lock"))?;
    let mut folders = (1..).map(|number| samples.join(number.to_string()).join("Sample wiki"));
    let root = folders.find(|folder| !folder.exists()).expect("the numbers never end");
    for file in WIKI.dirs().flat_map(Dir::files) {
        own_files::save_cache(&root.join(file.path()), file.contents())?;
    }
    drop(turn);

    let vault = Vault::open(home, &root)?;
    mirror_left_behind(&vault, job)?;
    enrich::enrich(&vault, EnrichRequest { no_model: true, ..EnrichRequest::default() }, job)?;
    careless_edits(&vault)?;
    made_up_log(&vault)?;
    Ok(vault)
}

pub fn is_sample(vault: &Vault) -> bool {
    dunce::canonicalize(vault.home().data.join("samples"))
        .is_ok_and(|samples| vault.root().starts_with(samples))
}

/// Declares a pair, then edits the source as its author might: in parts that the mirror has, and in one that it lacks.
fn mirror_left_behind(vault: &Vault, job: &Job) -> Result<()> {
    let source = VaultPath::new("guides/onboarding.md")?;
    let mirror = VaultPath::new("guides/onboarding-volunteers.md")?;
    let note = Some("for volunteers, who use no tools".to_owned());
    mirror::add(vault, AddPairRequest { source: source.clone(), mirror, note })?;
    let changed = vault
        .read(&source)?
        .replace("- No alert is open.", "- No alert is open.\n- The flow meter stands still between runs.")
        .replace("20 minutes", "25 minutes")
        .replace("`make firmware`", "`make firmware BOARD=garden`");
    own_files::save_cache(&vault.locate(&source)?, changed.as_bytes())?;
    mirror::sync(vault, MirrorSyncRequest { no_model: true, ..MirrorSyncRequest::default() }, job).map(drop)
}

/// What the flags are for: a rewrite that abridges its page, and an anchor that occurs twice.
fn careless_edits(vault: &Vault) -> Result<()> {
    let propose = |path: &str, reason: &str, edits: &dyn Fn(&str) -> Vec<Edit>| {
        let path = VaultPath::new(path)?;
        let changes = vec![Change::Edit { edits: edits(&vault.read(&path)?), path }];
        let draft = Draft {
            cause: Cause::Edit,
            author: Author::Agent,
            reason: reason.to_owned(),
            changes,
            flags: Vec::new(),
        };
        review::submit(vault, draft)
    };
    propose("features/alerts.md", "Mention frost among the alerts", &|text| {
        let from = text.find("## What raises one").unwrap_or_default();
        let abridged = "## What raises one\n\n- The frost guard has started.\n\n[... rest unchanged ...]\n";
        edit::replacing(text, vec![(from..text.len(), abridged.to_owned())])
    })?;
    propose("entities/controller.md", "Describe the amber light, and the longer start-up", &|_| {
        vec![
            Edit::new("checks its clock, and loads", "checks its clock and the tank's level, and loads"),
            Edit::new(
                "| Pulsing blue | Watering |",
                "| Pulsing blue | Watering |\n| Amber | Waiting for rain to pass |",
            ),
            Edit::new("valve", "latching valve"),
        ]
    })?;
    Ok(())
}

/// Ninety days of a plausible pipeline, so that the charts have something to show. Each row is marked as sample data.
fn made_up_log(vault: &Vault) -> Result<()> {
    const DAY: clock::Millis = 24 * 60 * 60 * 1000;
    const SKIPPED: [(&str, &str); 4] = [
        ("commit_type", "ci: cache the firmware build"),
        ("tests", "Test the rain delay across midnight"),
        ("bot", "Bump the serial driver"),
        ("docs", "Fix a typo in the wiring notes"),
    ];
    let cost = |input_tokens: u64, output_tokens: u64| RecordedCost {
        input_tokens,
        output_tokens,
        cost_usd: (0.10 * input_tokens as f64 + 0.50 * output_tokens as f64) / 1e6,
    };
    let mut random = fastrand::Rng::with_seed(1);
    let now = clock::now();
    vault.db()?.write(|db| {
        for day in 0..90 {
            for _ in 0..random.usize(3..14) {
                let commit = format!("{:032x}{:08x}", random.u128(..), random.u32(..));
                let entry = match random.usize(..100) {
                    0..80 => {
                        let (rule, subject) = SKIPPED[random.usize(..SKIPPED.len())];
                        LogEntry::skipped(&commit, rule, subject)
                    }
                    80..86 => LogEntry::triaged_out(&commit, "Rename the valve driver")
                        .costing(cost(random.u64(200..500), 30)),
                    86..97 => LogEntry::processed(&commit, "Drain the pipes before a frost")
                        .costing(cost(random.u64(2000..9000), random.u64(300..1500))),
                    _ => LogEntry::reconciled("A renamed source file"),
                };
                log::append(db, entry.at(now - day * DAY - random.i64(0..DAY / 3)).sampled())?;
            }
        }
        Ok(())
    })
}
