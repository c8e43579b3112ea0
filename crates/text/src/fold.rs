//! Folding case and accents, and splitting text into words.

use std::borrow::Cow;

use unicode_normalization::{
    UnicodeNormalization,
    char::{decompose_compatible, is_combining_mark},
};

/// `text` in lower case and without accents, for comparing what people type.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

/// Appends what `fold` returns, for callers that reuse a buffer.
pub fn fold_into(text: &str, folded: &mut String) {
    if text.is_ascii() {
        let start = folded.len();
        folded.push_str(text);
        folded[start..].make_ascii_lowercase();
        return;
    }
    for c in text.chars() {
        decompose_compatible(c, |part| {
            for lower in part.to_lowercase().filter(|c| !is_accent(*c)) {
                match lower {
                    'ß' => folded.push_str("ss"),
                    'æ' => folded.push_str("ae"),
                    'œ' => folded.push_str("oe"),
                    'ø' => folded.push('o'),
                    'ł' => folded.push('l'),
                    'đ' => folded.push('d'),
                    'ı' => folded.push('i'),
                    'ς' => folded.push('σ'),
                    other => folded.push(other),
                }
            }
        });
    }
}

/// The marks of other scripts, such as Devanagari's vowels, are part of the spelling.
fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}')
}

/// A file name as Obsidian compares it: composed, in lower case, with its accents.
pub fn name_key(name: &str) -> Cow<'_, str> {
    if !name.is_ascii() {
        name.nfc().flat_map(char::to_lowercase).map(|c| if c == '\u{a0}' { ' ' } else { c }).collect()
    } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}

/// The runs of letters and digits in `text`, unfolded.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    words_at(text).map(|(_, word)| word)
}

/// Like `words`, with the byte at which each starts. In scripts without spaces, each character is a word.
pub fn words_at(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, first) = text[at..].char_indices().find(|(_, c)| c.is_alphanumeric())?;
        let start = at + start;
        let rest = start + first.len_utf8();
        let continues = |c: char| {
            if c.is_ascii() {
                c.is_ascii_alphanumeric() && !stands_alone(first)
            } else {
                is_combining_mark(c) || (c.is_alphanumeric() && !stands_alone(c) && !stands_alone(first))
            }
        };
        at = text[rest..].find(|c| !continues(c)).map_or(text.len(), |length| rest + length);
        Some((start, &text[start..at]))
    })
}

fn stands_alone(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_drops_case_and_accents_in_either_normal_form() {
        assert_eq!(fold("ÁRBOL Jardi\u{301}n Straße ﬁn"), "arbol jardin strasse fin");
    }

    #[test]
    fn names_keep_their_accents() {
        assert_eq!(name_key("JARDI\u{301}N\u{a0}sur"), "jardín sur");
    }

    #[test]
    fn words_end_at_punctuation() {
        let found: Vec<_> = words("¿Jardi\u{301}n_sur? v1.2 東京x").collect();
        assert_eq!(found, ["Jardi\u{301}n", "sur", "v1", "2", "東", "京", "x"]);
    }
}
