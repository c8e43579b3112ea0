use super::{LintRule, LintSeverity, Rule, allowed_values};

pub(super) const RULE: Rule = Rule {
    name: LintRule::PageStatus,
    severity: LintSeverity::Warning,
    what: "A page whose `status` is missing, or not among `lint.statuses` in bibliotecario.toml. Without that list nothing is checked.",
    why: "The status tells readers whether to trust a page, and decides whether it is given links.",
    remedy: "Give it a listed status, or list the new one. The fix is certain when only case or dashes differ.",
    check: |check| Ok(allowed_values::check(check, "status", &check.config.lint.statuses)),
};
