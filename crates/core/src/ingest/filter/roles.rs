//! What a file is for, judged by its path.

use crate::{
    config::{
        Config,
        ingest::{IngestRules, SkipRule},
    },
    model::secrets,
};

/// Folders, at any depth, as a list of words.
const VENDORED: &str = "node_modules vendor third_party dist __generated__ __snapshots__ __pycache__";
const TEST_FOLDERS: &str =
    "test tests __tests__ __mocks__ testdata fixtures e2e bench benches benchmark benchmarks pruebas";
const DOC_FOLDERS: &str = "docs doc documentation documentacion documentación .changeset changelog.d";
/// Folders that say something only at the root: deeper down, they are as often part of the product.
const TOP_DOC_FOLDERS: &str = "website examples example samples ejemplos demo locales translations";
const TOP_TOOL_FOLDERS: &str = "scripts ci hack xtask";

const GENERATED_ENDINGS: &str = ".lock .lockb -lock.json -lock.yaml .lock.json go.sum .min.js .min.css .map \
    .snap .pb.go _pb2.py .designer.cs .g.cs .g.dart .bak .orig .log";
const BINARY_EXTENSIONS: &str = "png jpg jpeg gif ico icns svg webp bmp pdf chm dll exe so dylib a o pdb jar \
    class wasm zip gz tar xz 7z nupkg woff woff2 ttf otf mp3 mp4 mov webm xls xlsx xlsm doc docx pptx accdb db";
const DOC_EXTENSIONS: &str = "md mdx markdown rst adoc po pot";
const DOC_NAMES: &str =
    "readme license licence licencia copying notice authors contributors citation codeowners";
const CHANGELOG_NAMES: &str = "changelog changes history news cambios release-notes release_notes";
const MANIFEST_NAMES: &str = "package.json cargo.toml pyproject.toml setup.py setup.cfg manifest.in pipfile \
    go.mod gemfile composer.json pom.xml pubspec.yaml packages.config assemblyinfo.cs dockerfile flake.nix \
    cmakelists.txt gradle.properties pnpm-workspace.yaml";
const MANIFEST_EXTENSIONS: &str =
    "csproj vbproj fsproj vcxproj sln props targets nuspec gemspec gradle podspec";
const TOOL_NAMES: &str = "makefile justfile jenkinsfile tox.ini noxfile.py pytest.ini mypy.ini mkdocs.yml \
    biome.json renovate.json renovate.json5 codecov.yml typos.toml rustfmt.toml clippy.toml lerna.json";

/// Whether `word` is in a list of words that spaces separate.
pub fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Sorts the files of one repository.
#[derive(Clone, Copy)]
pub struct Roles<'a> {
    pub config: &'a Config,
    pub rules: &'a IngestRules,
    /// Where the vault lies in this repository, if it does.
    pub vault_prefix: Option<&'a str>,
}

impl Roles<'_> {
    /// The rule by which the file does not count. `None` for product code.
    pub fn of(&self, path: &str) -> Option<SkipRule> {
        let in_vault = self.vault_prefix.and_then(|prefix| path.strip_prefix(prefix));
        if secrets::is_secret_file(path)
            || self.rules.exclude.matches(path)
            || self.config.exclude.matches(in_vault.unwrap_or(path))
        {
            Some(SkipRule::Excluded)
        } else if in_vault.is_some_and(|path| self.is_of_wiki(path)) {
            Some(SkipRule::Wiki)
        } else {
            by_name(&path.to_lowercase()).filter(|rule| self.applies(*rule, path))
        }
    }

    pub fn applies(&self, rule: SkipRule, path: &str) -> bool {
        self.rules.is_on(rule) && !self.rules.include.matches(path)
    }

    fn is_of_wiki(&self, path: &str) -> bool {
        among("bibliotecario.toml bibliotecario.lock", path)
            || path.starts_with(".obsidian/")
            || path.parse().is_ok_and(|path| self.config.is_page(&path))
    }
}

/// Where a project tells its users what changed.
pub fn is_changelog(path: &str) -> bool {
    let path = path.to_lowercase();
    let (stem, extension) = name_of(&path).split_once('.').unwrap_or((name_of(&path), "txt"));
    (among(CHANGELOG_NAMES, stem) && among("md rst txt adoc", extension))
        || path.starts_with(".changeset/")
        || path.starts_with("changelog.d/")
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

fn by_name(path: &str) -> Option<SkipRule> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let top = folders.split('/').next().unwrap_or_default();
    let within = |list: &str| folders.split('/').any(|folder| among(list, folder));
    let is_text = extension == "txt" || extension.is_empty();
    if within(VENDORED) || GENERATED_ENDINGS.split(' ').any(|ending| name.ends_with(ending)) {
        Some(SkipRule::Generated)
    } else if within(TEST_FOLDERS) || top == "spec" || is_test_name(folders, stem) {
        Some(SkipRule::Tests)
    } else if within(DOC_FOLDERS)
        || among(TOP_DOC_FOLDERS, top)
        || among(DOC_EXTENSIONS, extension)
        || (is_text && (among(DOC_NAMES, stem) || among(CHANGELOG_NAMES, stem)))
    {
        Some(SkipRule::Docs)
    } else if among(BINARY_EXTENSIONS, extension) {
        Some(SkipRule::Binary)
    } else if path.split('/').any(|part| part.starts_with('.'))
        || among(TOP_TOOL_FOLDERS, top)
        || among(TOOL_NAMES, name)
        || name.starts_with("tsconfig")
        || (stem.ends_with(".config") && !within("src"))
    {
        Some(SkipRule::Tooling)
    } else if among(MANIFEST_NAMES, name)
        || among(MANIFEST_EXTENSIONS, extension)
        || (is_text && path.contains("requirements"))
    {
        Some(SkipRule::Dependencies)
    } else {
        None
    }
}

fn is_test_name(folders: &str, stem: &str) -> bool {
    stem.starts_with("test_")
        || among("tests conftest", stem)
        || ["_test", "_tests", "_spec", ".test", ".spec"].iter().any(|ending| stem.ends_with(ending))
        || folders.split('/').any(|folder| folder.ends_with(".tests") || folder.ends_with(".test"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_have_roles() {
        let config =
            Config::parse("wiki = 'wiki'\nexclude = ['private']\n[ingest]\ninclude = ['scripts/cli']");
        let config = config.unwrap();
        let roles = Roles { config: &config, rules: &config.ingest, vault_prefix: Some("") };
        for (paths, role) in [
            ("src/latest.rs src/history.ts src/app.config.ts lib/examples/a.py scripts/cli/a.sh", None),
            ("wiki/a.md bibliotecario.lock", Some(SkipRule::Wiki)),
            (".env app/id_rsa src/private/a.rs", Some(SkipRule::Excluded)),
            ("Cargo.lock web/package-lock.json vendor/a.go", Some(SkipRule::Generated)),
            ("a_test.go src/a.spec.ts App.Tests/A.cs tests/a.md", Some(SkipRule::Tests)),
            ("README.md LICENSE Doc/a.html examples/a.py", Some(SkipRule::Docs)),
            (".github/workflows/ci.yml vite.config.ts scripts/lint", Some(SkipRule::Tooling)),
            ("Cargo.toml requirements/dev.txt A/A.csproj", Some(SkipRule::Dependencies)),
        ] {
            paths.split(' ').for_each(|path| assert_eq!(roles.of(path), role, "{path}"));
        }
    }
}
