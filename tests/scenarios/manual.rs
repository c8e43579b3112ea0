//! The manual is true: its reference is `bib`'s own help, its settings are read, and its links lead somewhere.

use std::{fs, path::PathBuf};

use bib_testkit::Scratch;

use crate::vault;

fn project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap().replace("\r\n", "\n")
}

/// The help of a command and then of each of its subcommands, with the global options only at the top.
fn help(vault: &Scratch, command: &[&str]) -> String {
    let printed = vault.run(&[command, &["-h"]].concat()).stdout.replace("bib.exe", "bib");
    let parts = printed.trim_end().split("\n\n");
    let parts = parts.filter(|part| command.is_empty() || !part.starts_with("Global options:"));
    let own = parts.collect::<Vec<_>>().join("\n\n");
    let own = own.lines().filter(|line| !line.contains("Print help")).collect::<Vec<_>>().join("\n");
    let own = format!("{own}\n\n").replace("\n\nOptions:\n\n", "\n\n");
    let title = [&["bib"], command].concat().join(" ");
    let mut text =
        format!("\n{} {title}\n\n```\n{}\n```\n", "#".repeat(command.len().max(1) + 1), own.trim_end());
    let listed =
        own.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        if !["", "help"].contains(&name) {
            text += &help(vault, &[command, &[name]].concat());
        }
    }
    text
}

#[test]
fn the_reference_is_current() {
    let written = read("docs/cli.md");
    let introduction = written.split("\n## bib\n").next().unwrap();
    let current = format!("{introduction}{}", help(&vault(&[]), &[]));
    if std::env::var_os("BIB_UPDATE").is_some() {
        fs::write(project("docs/cli.md"), &current).unwrap();
    } else {
        assert!(written == current, "docs/cli.md is stale: run this test with BIB_UPDATE=1.");
    }
}

#[test]
fn the_example_settings_are_read() {
    let page = read("docs/settings.md");
    let example = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let vault = vault(&[("bibliotecario.toml", example), ("docs/wiki/pump.md", "# Pump\n")]);
    let findings = vault.bib(&["lint", "--rule", "page-type"]);
    assert_eq!(findings["findings"][0]["page"], "docs/wiki/pump.md");
}

#[test]
fn no_link_is_broken() {
    let scratch = vault(&[("bibliotecario.toml", "")]);
    let root = project("");
    let mut lint = scratch.program(env!("CARGO_BIN_EXE_bib"));
    lint.arg("--vault").arg(root).args(["lint", "--rule", "broken-link", "--rule", "broken-anchor"]);
    let ran = lint.args(["README.md", "ARCHITECTURE.md", "CHANGELOG.md", "docs"]).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()));
}
