//! Which commits share a call.

use std::collections::{BTreeMap, HashSet};

use bib_text::fold;

use super::{IngestStage, filter::Subject, store::Tracked};
use crate::model::Endpoint;

pub(super) const TRIAGE_BATCH: usize = 20;
const WRITING_BATCH: usize = 6;
/// Past this many changed lines, the commits of a group would each get too little of the prompt.
const WRITING_LINES: u32 = 1500;
/// How far back a commit looks for a group. This keeps grouping linear.
const OPEN_GROUPS: usize = 50;

/// What a commit is about, as far as that is known without reading it.
pub(super) struct Profile {
    /// Its product files, its conventional scope, and the topic that triage gave it.
    ties: HashSet<String>,
    lines: u32,
    attempts: u32,
}

impl Profile {
    pub fn new(subject: &str, files: &[String], lines: u32) -> Self {
        let scope = Subject::of(subject).scope.map(|scope| format!("\0{scope}"));
        Self { ties: files.iter().cloned().chain(scope).collect(), lines, attempts: 0 }
    }

    pub fn of(commit: &Tracked) -> Self {
        let mut profile = Self::new(&commit.shown.subject, &commit.files, commit.lines);
        let topic = commit.topic.iter().filter(|topic| !topic.is_empty());
        profile.ties.extend(topic.map(|topic| format!("\0{}", fold::fold(topic))));
        Self { attempts: commit.attempts, ..profile }
    }

    /// A huge commit is cut to its share anyway, so it need not stay alone.
    pub fn weight(&self) -> u32 {
        self.lines.min(WRITING_LINES / 3)
    }
}

/// The positions of the commits of each call. `commits` are oldest first, and stay so within a call.
pub(super) fn group(commits: &[Profile], stage: IngestStage) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (at, commit) in commits.iter().enumerate() {
        let most = if stage == IngestStage::Triage { TRIAGE_BATCH } else { WRITING_BATCH };
        let fit = |group: &Vec<usize>| {
            let members = || group.iter().map(|member| &commits[*member]);
            let has_room =
                commits[group[0]].attempts == commit.attempts && group.len() < most >> commit.attempts.min(8);
            if !has_room || stage == IngestStage::Triage {
                return has_room.then_some(1);
            }
            let ties =
                commit.ties.iter().filter(|tie| members().any(|member| member.ties.contains(*tie))).count();
            let weight = members().map(Profile::weight).sum::<u32>() + commit.weight();
            (ties > 0 && weight <= WRITING_LINES).then_some(ties)
        };
        let open = groups.len().saturating_sub(OPEN_GROUPS)..groups.len();
        match open.filter_map(|group| Some((fit(&groups[group])?, group))).max() {
            Some((_, group)) => groups[group].push(at),
            None => groups.push(vec![at]),
        }
    }
    groups
}

/// The calls for pending commits. Those that were planned before, and may have a stored reply, stay as they were.
pub(super) fn plan(pending: Vec<Tracked>, stage: IngestStage) -> Vec<Vec<Tracked>> {
    let (mut planned, mut free) = (BTreeMap::<i64, Vec<Tracked>>::new(), Vec::new());
    for commit in pending {
        match commit.batch.filter(|_| commit.shown.awaits == Some(stage)) {
            Some(batch) => planned.entry(batch).or_default().push(commit),
            None => free.push(commit),
        }
    }
    let groups = group(&free.iter().map(Profile::of).collect::<Vec<_>>(), stage);
    let groups = groups.into_iter().map(|group| group.into_iter().map(|at| free[at].clone()).collect());
    planned.into_values().chain(groups).collect()
}

/// Cuts the calls into stretches that may each run at once. A call about the same subject as an earlier one waits
/// for its answer, or each would make that subject a page of its own.
pub(super) fn stretches(groups: &[Vec<Tracked>]) -> Vec<&[Vec<Tracked>]> {
    let ties = |group: &Vec<Tracked>| group.iter().flat_map(|commit| Profile::of(commit).ties).collect();
    let ties: Vec<HashSet<String>> = groups.iter().map(ties).collect();
    let are_kin = |one: &HashSet<String>, other: &HashSet<String>| {
        let shared = one.intersection(other).count();
        one.intersection(other).any(|tie| tie.starts_with('\0')) || 2 * shared > one.len().min(other.len())
    };
    let (mut stretches, mut start) = (Vec::new(), 0);
    for at in 0..groups.len() {
        let under_way = &ties[start.max(at.saturating_sub(Endpoint::MOST_PARALLEL as usize))..at];
        if under_way.iter().any(|earlier| are_kin(earlier, &ties[at])) {
            stretches.push(&groups[start..at]);
            start = at;
        }
    }
    stretches.push(&groups[start..]);
    stretches
}

/// What a call is about, for the list of calls.
pub(super) fn describe(batch: &[Tracked]) -> String {
    let first = batch.first().map_or("", |commit| &commit.shown.subject);
    let more = if batch.len() > 1 { format!(" (+{})", batch.len() - 1) } else { String::new() };
    format!("{}{more}", bib_text::lines::excerpt(&crate::model::secrets::mask(first)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commit(subject: &str, file: &str) -> Profile {
        Profile::new(subject, &[file.to_owned()], 10)
    }

    #[test]
    fn commits_go_together_by_file_or_scope() {
        let commits = [
            commit("feat(cli): a", "a"),
            commit("Other", "b"),
            commit("fix(cli): c", "c"),
            commit("More", "b"),
            commit("Alone", "d"),
        ];
        assert_eq!(group(&commits, IngestStage::Writing), [vec![0, 2], vec![1, 3], vec![4]]);
        assert_eq!(group(&commits, IngestStage::Triage), [[0, 1, 2, 3, 4]]);
    }

    #[test]
    fn each_failure_halves_the_next_call() {
        for (attempts, sizes) in [(0, vec![6, 1]), (1, vec![3, 3, 1]), (40, vec![1; 7])] {
            let commits: Vec<_> = (0..7).map(|_| Profile { attempts, ..commit("Same", "a") }).collect();
            assert_eq!(group(&commits, IngestStage::Writing).iter().map(Vec::len).collect::<Vec<_>>(), sizes);
        }
    }
}
