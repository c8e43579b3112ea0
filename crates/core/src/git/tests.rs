use bib_testkit::Scratch;

use super::*;

fn scratch(files: &[(&str, &str)]) -> Scratch {
    Scratch::new("bib", files)
}

#[test]
fn a_folder_knows_its_place_in_the_repository() {
    let scratch = scratch(&[("docs/wiki/a.md", "año\n")]);
    scratch.commit("Start");
    let repository = Repository::open(&scratch.root().join("docs/wiki")).unwrap();
    assert_eq!(repository.path_of("a.md"), "docs/wiki/a.md");
    let id = scratch.git(&["rev-parse", "HEAD:docs/wiki/a.md"]);
    assert_eq!(blob_id("año\n"), id);
    assert_eq!(repository.head_blob("docs/wiki/a.md").unwrap(), Some(id.clone()));
    assert_eq!(repository.text(&id).unwrap().as_deref(), Some("año\n"));
    for absent in [blob_id("never stored"), "no id".to_owned(), scratch.git(&["rev-parse", "HEAD"])] {
        assert_eq!(repository.text(&absent).unwrap(), None);
    }
}

#[test]
fn no_repository_and_an_empty_one_have_no_history() {
    let scratch = scratch(&[]);
    assert!(Repository::discover(&scratch.root()).unwrap().is_none());
    scratch.git(&["init"]);
    assert!(Repository::open(&scratch.root()).unwrap().versions("a.md", 9).unwrap().is_empty());
}

#[test]
fn a_merge_is_not_a_version_of_what_its_branch_changed() {
    let scratch = scratch(&[("x/a.md", "1"), ("b.md", "1"), ("c.md", "1")]);
    let first = scratch.commit("Start");
    scratch.git(&["switch", "--create", "side"]);
    scratch.write("x/a.md", "2");
    let second = scratch.commit("Change a");
    scratch.git(&["switch", "main"]);
    scratch.remove("b.md");
    scratch.commit("Delete b");
    scratch.git(&["merge", "--no-edit", "side"]);

    let repository = Repository::open(&scratch.root()).unwrap();
    let mut blobs: Vec<_> =
        repository.versions("x/a.md", 9).unwrap().into_iter().flat_map(|v| v.blob).collect();
    blobs.sort_by_key(|blob| *blob == blob_id("1"));
    assert_eq!(blobs, [blob_id("2"), blob_id("1")]);
    let last = repository.last_changed(&["x/a.md", "b.md", "c.md", "never.md"]).unwrap();
    assert_eq!((&last["x/a.md"].commit, &last["c.md"].commit), (&second, &first));
    assert_eq!((&last["b.md"].blob, last.len()), (&None, 3));
}

#[test]
fn hooks_follow_the_config_and_a_rebase_is_noticed() {
    let scratch = scratch(&[("a.md", "1")]);
    scratch.commit("Start");
    scratch.git(&["config", "core.hooksPath", ".husky"]);
    let repository = Repository::open(&scratch.root()).unwrap();
    assert_eq!(repository.hooks_folder().unwrap(), repository.root().join(".husky"));
    assert!(!repository.is_rebasing());
    scratch.git(&["-c", "sequence.editor=echo break >", "rebase", "--interactive", "--root"]);
    assert!(repository.is_rebasing());
}
