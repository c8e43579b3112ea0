//! Team settings for links.

use bib_text::{fold::fold, page::Page};
use serde::{Deserialize, Deserializer, de::Error};

use super::Patterns;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinksRules {
    /// A page gets suggestions if its `status` is one of these, or if it has none.
    pub statuses: Statuses,
    /// A page with one of these is never suggested, and lint does not ask that it be linked or up to date.
    pub retired: Statuses,
    /// Pages that get no suggestions.
    pub skip: Patterns,
    /// Pages that are never suggested.
    pub never_suggest: Patterns,
    /// Whether links are also listed in a "See also" section.
    pub see_also: bool,
    /// That section's title, in place of the vault's usual one.
    #[serde(deserialize_with = "one_line")]
    pub see_also_title: Option<String>,
}

impl Default for LinksRules {
    fn default() -> Self {
        let statuses = |names: &[&str]| Statuses(names.iter().map(|name| (*name).to_owned()).collect());
        Self {
            statuses: statuses(&["active"]),
            retired: statuses(&[
                "archived",
                "deprecated",
                "obsolete",
                "archivado",
                "archivada",
                "obsoleto",
                "obsoleta",
            ]),
            skip: Patterns::default(),
            never_suggest: Patterns::default(),
            see_also: true,
            see_also_title: None,
        }
    }
}

impl LinksRules {
    pub fn is_retired(&self, page: &Page) -> bool {
        let is_set = |key| {
            page.property(key)
                .and_then(|it| it.value.text())
                .is_some_and(|it| it.eq_ignore_ascii_case("true"))
        };
        page.statuses().iter().any(|status| self.retired.contains(status))
            || is_set("archived")
            || is_set("deprecated")
    }
}

/// Values of `status`, compared without case or accents.
#[derive(Clone, Debug, Deserialize)]
pub struct Statuses(Vec<String>);

impl Statuses {
    pub fn contains(&self, status: &str) -> bool {
        let status = fold(status);
        self.0.iter().any(|known| fold(known.trim()) == status)
    }

    pub fn written(&self) -> &[String] {
        &self.0
    }
}

fn one_line<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let typed = String::deserialize(deserializer)?;
    let title = typed.trim_start_matches('#').trim();
    if title.is_empty() || title.contains(char::is_control) {
        return Err(D::Error::custom("see_also_title must be one line of text, such as \"See also\""));
    }
    Ok(Some(title.to_owned()))
}
