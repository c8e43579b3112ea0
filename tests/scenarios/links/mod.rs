//! Suggesting and writing links.

mod checklist;
mod front_matter;
mod live;
mod model;
mod proposals;
mod ranking;

use bib_testkit::Scratch;
use serde_json::Value;

fn page(title: &str, front_matter: &str, body: &str) -> String {
    format!("---\ntitle: {title}\n{front_matter}---\n\n# {title}\n\n{body}\n")
}

/// Only `watering.md` is eligible. It names the cistern and the weir, and shares a tag with the hose.
fn garden() -> Scratch {
    let draft = |tags: &str| format!("status: draft\ntags: [{tags}]\n");
    crate::vault(&[
        (
            "watering.md",
            &page(
                "Watering",
                "tags: [water, summer]\n",
                "Draw from the rain cistern at dawn. When it is dry, open the river weir.",
            ),
        ),
        (
            "cistern.md",
            &page(
                "Rain cistern",
                &draft("water"),
                "It holds what falls on the roof. Draw from it before it is dry.",
            ),
        ),
        (
            "weir.md",
            &page("River weir", &draft("water"), "A low dam that turns the river aside. Open it at dawn."),
        ),
        ("hose.md", &page("Hose", &draft("summer, tools"), "Twenty metres, kept on a reel.")),
        ("bread.md", &page("Bread", &draft("kitchen"), "Flour, salt and yeast, baked for an hour.")),
        ("taxes.md", &page("Taxes", &draft("office"), "Forms are due in April.")),
    ])
}

/// A name that shares no root with that of any other number.
fn coined(number: usize) -> String {
    let syllable = |at: usize| ["ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ru"][number / at % 10];
    format!("{}{}{}", syllable(1), syllable(10), syllable(100))
}

/// Pages in pairs that name each other.
fn pairs(pages: usize) -> Scratch {
    let vault = crate::vault(&[]);
    for number in 0..pages {
        let (own, other) = (coined(number), coined(number ^ 1));
        vault.write(
            &format!("{own}.md"),
            page(&own, "", &format!("Sow it beside {other}, since {other} gives shade.")),
        );
    }
    vault
}

fn texts<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    let text = |item: &'a Value| if field.is_empty() { item } else { &item[field] }.as_str().unwrap();
    list.as_array().unwrap().iter().map(text).collect()
}

fn sorted(mut texts: Vec<&str>) -> Vec<&str> {
    texts.sort_unstable();
    texts
}

fn in_state(answer: &Value, state: &str) -> usize {
    texts(&answer["pages"], "state").into_iter().filter(|its| *its == state).count()
}

/// The risk of each proposal that waits.
fn waiting(vault: &Scratch) -> Vec<Value> {
    crate::review::waiting(vault, "risk").as_array().unwrap().clone()
}

fn decide(vault: &Scratch, decision: &str, answer: &Value) {
    vault.bib(&["review", decision, &answer["proposal_id"].to_string()]);
}

fn candidates(vault: &Scratch, args: &[&str]) -> Value {
    vault.bib(&[&["related"], args].concat())["pages"][0]["candidates"].clone()
}
