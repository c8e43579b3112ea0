//! Which lines of a source file are code, and which names it makes public. No parser: it is a line's start
//! that counts, and in doubt a line is code.

use super::roles::{among, name_of};

/// How one family of languages writes what is not code.
pub struct Syntax {
    comments: &'static [&'static str],
    /// What opens a comment of several lines at the start of a line, and what closes it.
    blocks: &'static [(&'static str, &'static str)],
    imports: &'static [&'static str],
    /// What starts a declaration that others can use.
    public: &'static [&'static str],
    /// Go: only a name with a capital is public.
    needs_capital: bool,
    /// Whether a line's indentation is part of its meaning.
    pub nests_by_indent: bool,
}

/// What opens a comment that documents an API.
const DOCUMENTS: [&str; 5] = ["///", "//!", "/**", "\"\"\"", "'''"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Code,
    Documentation,
    Import,
    Other,
}

const PLAIN: Syntax = Syntax {
    comments: &[],
    blocks: &[],
    imports: &[],
    public: &[],
    needs_capital: false,
    nests_by_indent: false,
};
const BRACES: Syntax = Syntax {
    comments: &["//", "#region", "#endregion"],
    blocks: &[("/*", "*/")],
    imports: &["import ", "using ", "use ", "#include "],
    public: &["export ", "public ", "pub ", "fun ", "exports."],
    ..PLAIN
};
const GO: Syntax = Syntax { public: &["func ", "type ", "var ", "const "], needs_capital: true, ..BRACES };
const PYTHON: Syntax = Syntax {
    comments: &["#"],
    blocks: &[("\"\"\"", "\"\"\""), ("'''", "'''")],
    imports: &["import ", "from "],
    public: &["def ", "async def ", "class "],
    nests_by_indent: true,
    ..PLAIN
};
const HASH: Syntax = Syntax { comments: &["#"], public: &["def ", "class ", "function "], ..PLAIN };
const YAML: Syntax = Syntax { comments: &["#"], nests_by_indent: true, ..PLAIN };
const DASHES: Syntax = Syntax { comments: &["--"], ..PLAIN };
const MARKUP: Syntax = Syntax { blocks: &[("<!--", "-->")], ..PLAIN };

impl Syntax {
    pub fn of(path: &str) -> &'static Self {
        let extension = name_of(path).rsplit('.').next().unwrap_or_default().to_lowercase();
        let braces = "rs c h cc cpp hpp cs java kt scala swift dart php js jsx mjs cjs ts tsx mts cts vue svelte \
            css scss proto zig";
        let families = [
            (braces, &BRACES),
            ("go", &GO),
            ("py pyi", &PYTHON),
            ("rb sh bash zsh fish ps1 pl r ex exs toml nix tf", &HASH),
            ("yml yaml", &YAML),
            ("sql lua hs", &DASHES),
            ("html xml xsd xaml", &MARKUP),
        ];
        families.iter().find(|(list, _)| among(list, &extension)).map_or(&PLAIN, |(_, syntax)| syntax)
    }

    /// The lines of `text`, trimmed, without blank ones, lone brackets, comments and imports.
    pub fn code<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.lines(text, Line::Code)
    }

    /// The lines of its docstrings and doc comments.
    pub fn documentation<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.lines(text, Line::Documentation).filter(|line| line.contains(char::is_alphanumeric))
    }

    pub fn imports<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.lines(text, Line::Import)
    }

    fn lines<'a>(&'a self, text: &'a str, wanted: Line) -> impl Iterator<Item = &'a str> {
        let mut inside = None;
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_ascii);
        lines.filter(move |line| self.sort(line, &mut inside) == wanted)
    }

    /// `inside` is what closes the block that earlier lines left open, and what its lines are.
    fn sort(&self, line: &str, inside: &mut Option<(&'static str, Line)>) -> Line {
        if let Some((closer, kind)) = *inside {
            *inside = inside.filter(|_| !line.contains(closer));
            return kind;
        }
        if !line.chars().any(char::is_alphanumeric) && !self.opens_block(line) {
            return Line::Other;
        }
        let comment = || match DOCUMENTS.iter().any(|opener| line.starts_with(opener)) {
            true => Line::Documentation,
            false => Line::Other,
        };
        for &(opener, closer) in self.blocks {
            if let Some(rest) = line.strip_prefix(opener) {
                *inside = (!rest.contains(closer)).then_some((closer, comment()));
                return if inside.is_none() && !rest.ends_with(closer) { Line::Code } else { comment() };
            } else if opener == closer && line.matches(opener).count() % 2 == 1 {
                // A string of several lines: its closing quotes must not pass for a docstring's opening.
                *inside = Some((closer, Line::Code));
                return Line::Code;
            }
        }
        if self.imports.iter().any(|import| line.starts_with(import)) && !line.starts_with("using (") {
            let closer = [("{", "}"), ("(", ")")].into_iter().find(|(opener, _)| line.ends_with(opener));
            *inside = closer.map(|(_, closer)| (closer, Line::Import));
            return Line::Import;
        }
        if self.comments.iter().any(|opener| line.starts_with(opener)) { comment() } else { Line::Code }
    }

    fn opens_block(&self, line: &str) -> bool {
        self.blocks.iter().any(|(opener, _)| line.starts_with(opener))
    }

    /// What a line of code offers to users: a public name that it declares, and `--options` that it quotes.
    pub fn surface<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> {
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        let declared = self.public.iter().find_map(|start| line.strip_prefix(start)).and_then(|rest| {
            let after_receiver = rest.strip_prefix('(').and_then(|rest| Some(rest.split_once(')')?.1));
            let head = after_receiver.unwrap_or(rest).split(['(', '=', ':', '{']).next()?;
            let mut words = head.split(|c| !is_name(c)).filter(|word| !word.is_empty());
            let name = if self.needs_capital { words.next() } else { words.next_back() }?;
            let is_public = if self.needs_capital { name.starts_with(char::is_uppercase) } else { true };
            (is_public && !name.starts_with('_')).then_some(name)
        });
        let options = line.split(move |c| !is_name(c) && c != '-').filter(|word| {
            word.strip_prefix("--").is_some_and(|name| name.starts_with(|c: char| c.is_ascii_lowercase()))
        });
        declared.into_iter().chain(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_imports_are_not_code() {
        let code = |path, text| Syntax::of(path).code(text).collect::<Vec<_>>();
        let python = "from a import (\n  b,\n)\nQ = \"\"\"\nselect\n\"\"\"\ndef f():\n  \"\"\"\n  Docs\n  \"\"\"\n  go()";
        assert_eq!(code("a.py", python), ["Q = \"\"\"", "select", "\"\"\"", "def f():", "go()"]);
        assert_eq!(
            code("a.c", "/*\n why\n*/\n#define A\n/* x */ *p = 1;\n}\n// z"),
            ["#define A", "/* x */ *p = 1;"]
        );
    }

    #[test]
    fn public_names_and_options_are_the_surface() {
        let surface = |path, line| Syntax::of(path).surface(line).collect::<Vec<_>>();
        assert_eq!(surface("a.go", "func (c *Command) Run(x int) {"), ["Run"]);
        assert_eq!(surface("a.cs", "public static List<Invoice> Load(int id)"), ["Load"]);
        assert_eq!(surface("a.ts", "cli.option('-w, --watch', i--)"), ["--watch"]);
        assert!(surface("a.py", "def _hidden():").is_empty() && surface("a.go", "func run() {").is_empty());
    }
}
