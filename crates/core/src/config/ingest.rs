//! Team settings for ingest: the free rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Patterns;

#[derive(Clone, Debug, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct IngestRules {
    /// Paths of a source repository that never count and are never sent.
    #[schemars(with = "Vec<String>")]
    pub exclude: Patterns,
    /// Paths that count as product code, whatever they look like.
    #[schemars(with = "Vec<String>")]
    pub include: Patterns,
    /// Conventional commit types that are skipped at any size.
    pub skip_types: Vec<String>,
    /// Parts of an author's name or address. Coding agents are not listed, since their changes are real.
    pub bots: Vec<String>,
    /// The most changed lines of code that `small_change` skips.
    pub small_lines: u32,
    /// The most changed lines of code that `small_fix` skips.
    pub fix_lines: u32,
    /// The most changed lines of code that `upkeep` skips.
    pub upkeep_lines: u32,
    /// Rules that are switched off.
    #[serde(deserialize_with = "optional_rules")]
    #[specta(type = Vec<SkipRule>)]
    pub off: Vec<SkipRule>,
}

fn optional_rules<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<SkipRule>, D::Error> {
    let rules = Vec::<SkipRule>::deserialize(deserializer)?;
    match rules.iter().find(|rule| !SkipRule::OPTIONAL.contains(rule)) {
        Some(rule) => {
            Err(serde::de::Error::custom(format!("the rule `{}` cannot be switched off", rule.name())))
        }
        None => Ok(rules),
    }
}

impl Default for IngestRules {
    fn default() -> Self {
        let list = |words: &str| words.split(' ').map(str::to_owned).collect();
        Self {
            exclude: Patterns::default(),
            include: Patterns::default(),
            skip_types: list("ci test style deps"),
            bots: list("dependabot renovate[bot] pre-commit-ci autofix-ci allcontributors snyk-bot weblate"),
            small_lines: 20,
            fix_lines: 10,
            upkeep_lines: 100,
            off: Vec::new(),
        }
    }
}

impl IngestRules {
    pub fn is_on(&self, rule: SkipRule) -> bool {
        !self.off.contains(&rule)
    }
}

/// Why a commit needs no model.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    specta::Type,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum SkipRule {
    Bot,
    Dependencies,
    Tests,
    Tooling,
    Docs,
    Generated,
    Binary,
    CommitType,
    Whitespace,
    Comments,
    Moved,
    VersionBump,
    SmallFix,
    Upkeep,
    SmallChange,
    SameWords,
    TooLarge,
    Excluded,
    Wiki,
    Empty,
    AlreadySeen,
    ShallowEdge,
    Gone,
}

impl SkipRule {
    /// The others guard privacy and spending, or state a fact, and so `off` may not list them.
    pub const OPTIONAL: [Self; 16] = [
        Self::Bot,
        Self::Dependencies,
        Self::Tests,
        Self::Tooling,
        Self::Docs,
        Self::Generated,
        Self::Binary,
        Self::CommitType,
        Self::Whitespace,
        Self::Comments,
        Self::Moved,
        Self::VersionBump,
        Self::SmallFix,
        Self::Upkeep,
        Self::SmallChange,
        Self::SameWords,
    ];

    /// As in `bibliotecario.toml`, the log and JSON.
    pub fn name(self) -> String {
        serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default()
    }
}

impl fmt::Display for SkipRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bot => "Its author is a listed bot",
            Self::Dependencies => "It changes manifests and no product code",
            Self::Tests => "It changes tests and no product code",
            Self::Tooling => "It changes CI or tooling and no product code",
            Self::Docs => "It changes docs, examples or translations and no product code",
            Self::Generated => "It changes lock, vendored or generated files and no product code",
            Self::Binary => "It changes binary files and no product code",
            Self::CommitType => "Its commit type is listed as one to skip",
            Self::Whitespace => "Only spacing and line breaks change",
            Self::Comments => "Only comments and imports change",
            Self::Moved => "Code only moves",
            Self::VersionBump => "Only version numbers change",
            Self::SmallFix => "A small fix that changes no public name",
            Self::Upkeep => "A refactoring or clean-up that announces nothing and changes no option",
            Self::SmallChange => "A small change that announces nothing and changes no test or public name",
            Self::SameWords => "Code is rearranged: no number changes, and at most two words come or go",
            Self::TooLarge => "Its files are over 1 MB each, too large to be read",
            Self::Excluded => "It changes only excluded paths",
            Self::Wiki => "It changes only the wiki",
            Self::Empty => "It changes no file",
            Self::AlreadySeen => "Another commit brought the same change",
            Self::ShallowEdge => "A shallow clone ends here; `git fetch --unshallow` brings what it changed",
            Self::Gone => "The repository no longer has this commit",
        })
    }
}
