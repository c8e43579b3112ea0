//! Team settings for lint.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize, de::IntoDeserializer};

use super::Patterns;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LintRules {
    /// Pages that get no findings, such as templates. Their links still count.
    pub ignore: Patterns,
    /// If there are any, each page must have one of them as its `type`. `"*"` stands for any.
    pub types: Vec<String>,
    /// Likewise for `status`.
    pub statuses: Vec<String>,
    /// Severities other than the rules' own.
    pub rules: BTreeMap<LintRule, LintSeverity>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    specta::Type,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum LintRule {
    BrokenLink,
    BrokenAnchor,
    AmbiguousLink,
    InvalidFrontMatter,
    UnreadablePage,
    PageType,
    PageStatus,
    StalePage,
    DuplicateTitle,
    OrphanPage,
    EmptyRelated,
}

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
pub enum LintSeverity {
    /// The rule runs only when it is asked for by name.
    Off,
    Info,
    Warning,
    Error,
}

impl FromStr for LintRule {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}

impl FromStr for LintSeverity {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}

impl fmt::Display for LintRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for LintSeverity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
