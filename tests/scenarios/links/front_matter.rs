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
