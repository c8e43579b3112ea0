use bib_core::{
    Home, Vault,
    enrich::{self, LinkStatusesRequest},
};
use bib_text::page::Page;
use serde_json::Value;

use super::*;

#[test]
fn the_cases_are_linked_losing_nothing_and_undone() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../cases/front-matter.json")).unwrap();
    for case in cases {
        let (name, text) = (&case["name"], case["page"].as_str().unwrap());
        let vault = crate::vault(&[("page.md", text), ("aljibe.md", "# Aljibe\n"), ("azud.md", "# Azud\n")]);
        let before = vault.snapshot();
        let is_eligible = texts(&vault.bib(&["enrich"])["pages"], "page").contains(&"page.md");
        assert_eq!(is_eligible, case["expect"]["eligible"], "{name}");
        assert_eq!(vault.snapshot(), before, "{name}");
        if !is_eligible {
            continue;
        }
        let link = || vault.bib(&["link", "page.md", "aljibe.md", "azud.md"]);
        decide(&vault, "approve", &link());
        let after = vault.read("page.md");
        for kept in texts(&case["expect"]["keeps"], "") {
            assert!(after.contains(kept), "{name} lost {kept:?}: {after:?}");
        }
        let parsed = Page::parse(&after);
        assert_eq!(Vec::from_iter(parsed.related().map(|link| &link.target)), ["aljibe", "azud"], "{name}");
        assert_eq!(parsed.links.iter().filter(|link| link.target == "azud").count(), 2, "{name}");
        assert_eq!(link()["proposal_id"], Value::Null, "{name}");
        vault.bib(&["undo"]);
        assert_eq!(vault.snapshot(), before, "{name}");
    }
}

#[test]
fn only_ordinary_pages_are_eligible() {
    let barred = [
        "README.md",
        "docs/README.es.md",
        "CHANGELOG.md",
        "AGENTS.md",
        "docs/CLAUDE.md",
        "_templates/day.md",
        "forms/day.md",
        "note-template.md",
        "source.md",
        "copy.md",
        "inbox/new.md",
    ];
    let vault = crate::vault(&barred.map(|path| (path, "Text.\n")));
    vault.write(".obsidian/templates.json", r#"{"folder": "forms"}"#);
    vault.write("bibliotecario.toml", "[[mirror]]\nsource = 'source.md'\nmirror = 'copy.md'\n[links]\nstatuses = ['Vigente']\nskip = ['inbox']\n");
    vault.write("entities/claude.md", "About a model.\n");
    vault.write("current.md", page("Current", "status: vigente\n", ""));
    vault.write("active.md", page("Active", "status: active\n", ""));
    vault.write("listed.md", page("Listed", "status: [draft]\n", ""));
    assert_eq!(texts(&vault.bib(&["enrich"])["pages"], "page"), ["current.md", "entities/claude.md"]);
    assert_eq!(vault.error(&["enrich", "copy.md"])["error"]["why"], "mirror");
}

#[test]
fn accepting_a_status_keeps_the_rest_of_the_settings_and_is_undone() {
    for (before, after) in [
        ("# Ours\n[links]\nstatuses = ['active'] # why\n", "# Ours\n[links]\nstatuses = [\"draft\"] # why\n"),
        ("exclude = ['x']\r\n", "exclude = ['x']\r\n\r\n[links]\r\nstatuses = [\"draft\"]\r\n"),
    ] {
        let scratch = garden();
        scratch.write("bibliotecario.toml", before);
        scratch.write("bread.md", page("Bread", "status: draft\n", ""));
        scratch.write("taxes.md", page("Taxes", "status: Draft\n", ""));
        let vault = Vault::open(&Home::at(&scratch.home()), &scratch.root()).unwrap();
        let statuses = enrich::overview(&vault).unwrap().statuses;
        let counts = statuses.iter().map(|it| (it.status.as_str(), it.pages, it.accepted));
        assert_eq!(Vec::from_iter(counts), [("draft", 5, false), ("active", 0, true)]);
        enrich::set_statuses(&vault, LinkStatusesRequest { accepted: vec!["draft".to_owned()] }).unwrap();
        assert_eq!(scratch.read("bibliotecario.toml"), after);
        assert_eq!(enrich::overview(&vault).unwrap().pages.len(), 6);
        scratch.bib(&["undo"]);
        assert_eq!(scratch.read("bibliotecario.toml"), before);
    }
}

#[test]
fn the_team_can_name_the_section_or_do_without() {
    let vault = garden();
    let body = |config: &str| {
        vault.write("bibliotecario.toml", config);
        vault.bib(&["link", "watering.md", "weir.md"])["proposed_body"].as_str().unwrap().to_owned()
    };
    assert!(body("[links]\nsee_also_title = 'Further'").ends_with("weir.\n\n## Further\n\n- [[weir]]\n"));
    assert!(body("[links]\nsee_also = false").ends_with("weir.\n"));
}

#[test]
fn a_link_that_cannot_be_made_says_why() {
    let vault = garden();
    vault.write("empty.md", "");
    vault.write("broken.md", "---\na: b: c\n---\n");
    for (page, target, code) in [
        ("watering.md", "gone.md", "no_such_page"),
        ("watering.md", "watering.md", "link_to_itself"),
        ("empty.md", "weir.md", "page_empty"),
        ("broken.md", "weir.md", "related_uneditable"),
    ] {
        assert_eq!(vault.error(&["link", page, target])["error"]["code"], code);
    }
    assert_eq!(in_state(&vault.bib(&["enrich", "--live"]), "failed"), 0);
    assert_eq!(vault.read("empty.md"), "");
}
