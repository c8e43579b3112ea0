use super::{LintRule, LintSeverity, Rule, allowed_values};

pub(super) const RULE: Rule = Rule {
    name: LintRule::PageType,
    severity: LintSeverity::Warning,
    what: "A page whose `type` is missing, or not among `lint.types` in bibliotecario.toml. Without that list nothing is checked.",
    why: "Indexes and queries that select pages by type miss it.",
    remedy: "Give it a listed type, or list the new one. The fix is certain when only case or dashes differ.",
    check: |check| Ok(allowed_values::check(check, "type", &check.config.lint.types)),
};
