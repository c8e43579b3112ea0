use super::{FlagKind::*, *};
use crate::{Edit, edit};

fn flags(before: &str, edits: &[(&str, &str)]) -> Vec<Flag> {
    let edits: Vec<Edit> = edits.iter().map(|(old, new)| Edit::new(*old, *new)).collect();
    check(&Rewrite { before: Some(before), applied: &edit::apply(before, &edits) }, |link| {
        link.target == "well"
    })
}

#[track_caller]
fn expect(before: &str, edits: &[(&str, &str)], kinds: &[FlagKind]) {
    for before in [before.to_owned(), format!("\u{feff}{}", before.replace('\n', "\r\n"))] {
        assert_eq!(
            flags(&before, edits).iter().map(|flag| flag.kind).collect::<Vec<_>>(),
            kinds,
            "{edits:?}"
        );
    }
}

const PAGE: &str = "---\ntitle: Beds\n---\n\n# Beds\n\nThere are three raised beds along the north wall, see [[gone]].\n\n## Tasks\n\n- Water\n- Feed\n- Prune\n\n## South\n\nStatus: open\n\n## East\n\nNothing yet.\n";

#[test]
fn ordinary_edits_are_clear() {
    expect(PAGE, &[("three", "four"), ("- Prune", "- Prune\n- Weed by the [[well]]")], &[]);
    expect(PAGE, &[("Nothing yet.", "Status: open")], &[]);
    expect(PAGE, &[("## South", "### South")], &[]);
    expect(PAGE, &[("- Water\n", ""), ("- Prune\n", "- Prune\n- Water\n")], &[]);
}

#[test]
fn half_may_go_but_no_more() {
    expect("abcde12345", &[("12345", "")], &[]);
    expect("abcde12345", &[("e12345", "")], &[Shrink]);
    assert_eq!(Shrink.risk(), Risk::Blocked);
}

#[test]
fn front_matter_must_stay_valid() {
    expect(PAGE, &[("title: Beds", "title: Beds: a guide")], &[FrontMatterBroken]);
    expect(PAGE, &[("---\ntitle", "Note\n---\ntitle")], &[FrontMatterBroken]);
    expect("# Beds\n", &[("# Beds", "---\ntype: note\n---\n# Beds")], &[FrontMatterAdded]);
    expect("---\na: b: c\n---\nText.\n", &[("Text", "Words")], &[]);
}

#[test]
fn a_flag_names_its_edit_and_what_it_is_about() {
    let raised = flags(PAGE, &[("three", "four"), ("## South\n\n", ""), ("Nothing", "[[pump]]"), ("e", "a")]);
    let expected = [
        Flag::new(EditFailed).on_edit(3).about("e"),
        Flag::new(HeadingLost).on_edit(1).about("South"),
        Flag::new(BrokenLink).on_edit(2).about("pump"),
    ];
    assert_eq!(raised, expected);
}

#[test]
fn placeholders_are_told_from_prose() {
    for line in [
        "[... rest unchanged ...]",
        "<!-- resto del documento sin cambios -->",
        "(the rest of the list stays the same)",
        "... existing content ...",
        "Rest of the file remains unchanged.",
        "Dig first. [El resto queda igual]",
    ] {
        expect(PAGE, &[("Nothing yet.", line)], &[Placeholder]);
    }
    for line in
        ["The rest of the beds are watered at the same hour.", "The API is unchanged.", "Wait...", "..."]
    {
        expect(PAGE, &[("Nothing yet.", line)], &[]);
    }
    expect(PAGE, &[("- Water\n- Feed\n- Prune", "- Soak\n...")], &[Placeholder]);
}

#[test]
fn text_that_already_stands_there_is_flagged() {
    expect(PAGE, &[("- Water", "- Water\n- Feed")], &[DuplicateText]);
    expect(PAGE, &[("- Water", "- Water\n- Prune")], &[DuplicateText]);
    expect(PAGE, &[("three raised", "three raised beds")], &[DuplicateText]);
    expect(
        PAGE,
        &[("Nothing yet.", "There are three raised beds along the north wall, see [[gone]].")],
        &[DuplicateText],
    );
}

#[test]
fn a_mask_is_never_written() {
    expect(PAGE, &[("Nothing yet.", &format!("Key: {MASK} key]"))], &[MaskedSecret]);
}
