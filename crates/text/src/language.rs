//! The language of a text.

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;
use whatlang::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(Lang);

impl Language {
    pub const ENGLISH: Self = Self(Lang::Eng);
    pub const SPANISH: Self = Self(Lang::Spa);

    /// The ISO 639-3 code, such as `spa`.
    pub fn code(self) -> &'static str {
        self.0.code()
    }

    /// The name in English.
    pub fn name(self) -> &'static str {
        if self.0 == Lang::Cmn { "Chinese" } else { self.0.eng_name() }
    }
}

/// The language of a Markdown text's prose; `None` when there is too little to be sure.
pub fn detect(markdown: &str) -> Option<Language> {
    const SAMPLE: usize = 6_000;
    const LEAST_LETTERS: usize = 12;
    let mut prose = prose(&markdown[..markdown.floor_char_boundary(SAMPLE * 10)]);
    prose.truncate(prose.floor_char_boundary(SAMPLE));
    // Technical writing in any script is full of Latin names, so bytes are counted: a Han character weighs three.
    let is_latin = |c: char| c < '\u{250}' || ('\u{1e00}'..='\u{1eff}').contains(&c);
    let (mut latin, mut other) = (0, 0);
    for letter in prose.chars().filter(|c| c.is_alphabetic()) {
        if is_latin(letter) { latin += 1 } else { other += letter.len_utf8() }
    }
    if latin + other < LEAST_LETTERS {
        return None;
    }
    if other * 2 > latin {
        prose.retain(|c| !(c.is_alphabetic() && is_latin(c)));
    }
    let composed = composed(&prose);
    let found = whatlang::detect(&composed)?;
    (found.is_reliable().then(|| found.lang()).or_else(|| by_small_words(&composed))).map(Language)
}

/// Letter triples need a few sentences to tell related languages apart. The commonest words need one.
fn by_small_words(prose: &str) -> Option<Lang> {
    const SMALL_WORDS: [(Lang, &str); 6] = [
        (
            Lang::Eng,
            "the and of to is are with for that this you your it be from by or not when can must will",
        ),
        (
            Lang::Spa,
            "el la los las y de del que en un una con para por es se su al lo no como cómo qué más hay",
        ),
        (
            Lang::Por,
            "o os e de do da dos das que em um uma com para por é se seu ao no na não como você mais",
        ),
        (
            Lang::Fra,
            "le la les et de du des que en un une avec pour par est se vous votre au dans sur pas ce",
        ),
        (Lang::Ita, "il la le gli e di del della che un una con per è si non come sono più questo nel dei"),
        (
            Lang::Deu,
            "der die das und von zu ist sind mit für ein eine nicht sie den dem auf oder wird werden",
        ),
    ];
    let prose = prose.to_lowercase();
    let words: Vec<&str> =
        prose.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let mut votes = SMALL_WORDS
        .map(|(lang, small)| (small.split(' ').filter(|small| words.contains(small)).count(), lang));
    votes.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    let [(first, lang), (second, _), ..] = votes;
    (first >= second + 2).then_some(lang)
}

/// What a reader reads as sentences: no front matter, code, tags, addresses or file names.
pub fn prose(markdown: &str) -> String {
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_TABLES;
    let (mut text, mut hidden) = (String::new(), false);
    for event in Parser::new_ext(markdown.trim_start_matches('\u{feff}'), options) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_)) => hidden = true,
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => hidden = false,
            Event::Text(words) if !hidden => text.push_str(&words),
            Event::Html(html) => {
                let outside_tags =
                    html.split('<').map(|part| part.split_once('>').map_or(part, |(_, rest)| rest));
                text.extend(outside_tags.filter(|part| !part.contains("=\"")).flat_map(|part| [part, " "]));
            }
            _ => text.push(' '),
        }
    }
    text.split_whitespace().filter(|word| !is_name(word)).collect::<Vec<_>>().join(" ")
}

/// `text` with each accent joined to its letter, so that equal words have equal bytes.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || unicode_normalization::is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// Whether `word` is an address, a path or an identifier, which read the same in every language.
fn is_name(word: &str) -> bool {
    word.is_ascii() && word.trim_matches(|c: char| !c.is_alphanumeric()).contains(['/', '_', '.', '@', '='])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_and_addresses_do_not_count() {
        let page = "---\ntitle: the first of all the things that we have\n---\n\
            Esta guía explica cómo se instala el programa y qué hay que hacer después para configurarlo.\n\n\
            ```sh\n# install the program and then run all of the tests that come with it, one after the other\n```\n\
            https://example.org/how-to-install-the-program-and-run-the-tests\n";
        assert_eq!(detect(page), Some(Language::SPANISH));
    }

    #[test]
    fn latin_names_do_not_hide_another_script() {
        let found = detect("使用 Docker Compose 或 Kubernetes 部署这个服务，然后打开浏览器。");
        assert_eq!(found.map(Language::name), Some("Chinese"));
    }

    #[test]
    fn too_little_prose_has_no_language() {
        for text in ["", "OK", "`cargo build --release` v1.2.3", "| 1 | 2 |\n|---|---|\n"] {
            assert_eq!(detect(text), None, "{text}");
        }
        let english = "The guide explains how the program is installed and what you should do after that.";
        assert_eq!(detect(english), Some(Language::ENGLISH));
    }
}
