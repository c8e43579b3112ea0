//! Markdown to HTML that is safe by itself. A page's own HTML stays text, and nothing in the result loads or
//! runs anything.
//!
//! | Markup | Is |
//! |---|---|
//! | `a.internal[data-page]`, maybe with `data-heading`, `data-line`, `data-block`, `.embed` | A link to a page |
//! | `a.file[data-file]` | A link to another file of the vault |
//! | `a.external[href]` | An `http`, `https` or `mailto` link; also stands for a remote image |
//! | `span.broken[data-target]` | A link that leads nowhere |
//! | `img[data-file]`, with no `src` | An image of the vault |
//! | `h1[data-line]` to `h6`, `span[data-block]` | Where links land |
//! | `blockquote.callout[data-callout]`, `pre.raw-html`, `mark`, `.math` | Obsidian's extras |

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd, TextMergeWithOffset, html};

use crate::page::{FrontMatter, Heading, LineCounter, Link, MARKDOWN, block_id_at_end, comments};

/// Where a link leads.
pub enum Destination<'a> {
    Page { path: &'a str, heading: Option<&'a Heading> },
    File(&'a str),
    Nowhere,
}

/// The media type of a file that can be shown as an image.
pub fn image_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        "bmp" => "image/bmp",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}

/// The body of a page, without its front matter and comments.
pub fn html<'a>(text: &str, destination: impl Fn(&Link) -> Destination<'a>) -> String {
    let start = FrontMatter::parse(text).1;
    let above = crate::lines::number_at(text, start) - 1;
    let body = &without_comments(&text[start..]);
    let mut lines = LineCounter::new(body);
    let mut events = TextMergeWithOffset::new(Parser::new_ext(body, MARKDOWN).into_offset_iter());
    let mut safe: Vec<Event> = Vec::new();
    let mut closings = Vec::new();
    let mut in_code = false;
    let mut callout_marker = 0..0;
    while let Some((event, range)) = events.next() {
        let is_image = matches!(event, Event::Start(Tag::Image { .. }));
        match event {
            Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) => {
                let link = Link::in_text(body, range, link_type, &dest_url);
                match link.as_ref().map(|link| (link, destination(link))) {
                    Some((_, Destination::File(path))) if is_image && image_type(path).is_some() => {
                        let alt = escaped(&text_until(&mut events, TagEnd::Image));
                        safe.push(raw(format!("<img data-file=\"{}\" alt=\"{alt}\">", escaped(path))));
                    }
                    found => {
                        let (opening, closing) = match found {
                            Some((link, destination)) => inside_link(link, &destination),
                            None => outside_link(link_type, &dest_url),
                        };
                        safe.push(raw(opening));
                        if is_image {
                            let label =
                                Some(text_until(&mut events, TagEnd::Image)).filter(|alt| !alt.is_empty());
                            safe.extend([Event::Text(label.map_or(dest_url, Into::into)), raw(closing)]);
                        } else {
                            closings.push(closing);
                        }
                    }
                }
            }
            Event::End(TagEnd::Link) => safe.extend(closings.pop().map(raw)),
            Event::Start(Tag::Heading { level, .. }) => {
                safe.push(raw(format!("<{level} data-line=\"{}\">", above + lines.at(range.start))));
            }
            Event::Start(Tag::BlockQuote(_)) if let Some((kind, marker)) = callout(body, &range) => {
                safe.push(raw(format!("<blockquote class=\"callout\" data-callout=\"{kind}\">\n")));
                callout_marker = marker;
            }
            Event::Start(Tag::HtmlBlock) => {
                let html = without_html_comments(&text_until(&mut events, TagEnd::HtmlBlock));
                if !html.trim().is_empty() {
                    safe.push(raw(format!("<pre class=\"raw-html\">{}</pre>\n", escaped(&html))));
                }
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                safe.push(match html.trim_end_matches(['>', '/', ' ']) {
                    "<br" => Event::HardBreak,
                    _ => Event::Text(without_html_comments(&html).into()),
                })
            }
            // A footnote's name becomes an id, which must not be one of the window's own.
            Event::FootnoteReference(name) => {
                safe.push(Event::FootnoteReference(format!("note-{name}").into()))
            }
            Event::Start(Tag::FootnoteDefinition(name)) => {
                safe.push(Event::Start(Tag::FootnoteDefinition(format!("note-{name}").into())));
            }
            Event::Text(words) if range.start == callout_marker.start && !callout_marker.is_empty() => {
                let title = words.get(callout_marker.len()..).unwrap_or_default().trim_start();
                let title =
                    if title.is_empty() { words.trim_matches(|c: char| !c.is_alphanumeric()) } else { title };
                safe.push(raw(format!("<strong class=\"callout-title\">{}</strong>", escaped(title))));
            }
            Event::Text(words) if !in_code => {
                let id = block_id_at_end(body, range);
                safe.push(raw(highlighted(id.and_then(|id| words.strip_suffix(id)).unwrap_or(&words))));
                safe.extend(id.map(|id| raw(format!("<span data-block=\"{id}\"></span>"))));
            }
            other => {
                in_code = matches!(other, Event::Start(Tag::CodeBlock(_)))
                    || (in_code && other != Event::End(TagEnd::CodeBlock));
                safe.push(other);
            }
        }
    }
    let mut rendered = String::with_capacity(body.len() * 2);
    html::push_html(&mut rendered, safe.into_iter());
    rendered
}

fn raw<'e>(html: impl Into<String>) -> Event<'e> {
    Event::InlineHtml(html.into().into())
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn inside_link(link: &Link, destination: &Destination) -> (String, &'static str) {
    let attribute = |name: &str, value: &str| format!(" data-{name}=\"{}\"", escaped(value));
    match destination {
        Destination::Page { path, heading } => {
            let place = match (heading, link.part.as_deref()) {
                (Some(heading), _) => {
                    attribute("heading", &heading.text) + &attribute("line", &heading.line.to_string())
                }
                (None, Some(part)) if part.starts_with('^') => attribute("block", part),
                _ => String::new(),
            };
            let class = if link.embed { "internal embed" } else { "internal" };
            (format!("<a class=\"{class}\" href=\"#\"{}{place}>", attribute("page", path)), "</a>")
        }
        Destination::File(path) => {
            (format!("<a class=\"file\" href=\"#\"{}>", attribute("file", path)), "</a>")
        }
        Destination::Nowhere => {
            (format!("<span class=\"broken\"{}>", attribute("target", &link.target)), "</span>")
        }
    }
}

fn outside_link(kind: LinkType, address: &str) -> (String, &'static str) {
    let address = if kind == LinkType::Email { format!("mailto:{address}") } else { address.to_owned() };
    if is_web_address(&address) {
        (format!("<a class=\"external\" rel=\"noreferrer\" href=\"{}\">", escaped(&address)), "</a>")
    } else {
        ("<span>".to_owned(), "</span>")
    }
}

/// Whether a browser or mail program may be handed this address.
pub fn is_web_address(address: &str) -> bool {
    let starts =
        |scheme: &&str| address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    ["https://", "http://", "mailto:"].iter().any(starts)
}

/// Takes the events up to the `end` of the open element, and returns their text.
fn text_until<'e>(events: &mut impl Iterator<Item = (Event<'e>, Range<usize>)>, end: TagEnd) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for (event, _) in events {
        match event {
            Event::Start(tag) if tag.to_end() == end => depth += 1,
            Event::End(tag) if tag == end && depth == 0 => break,
            Event::End(tag) if tag == end => depth -= 1,
            Event::Text(words) | Event::Code(words) | Event::Html(words) => text.push_str(&words),
            _ => {}
        }
    }
    text
}

/// The kind of the callout that a quote opens, and where its `[!kind]` stands.
fn callout(body: &str, quote: &Range<usize>) -> Option<(String, Range<usize>)> {
    let opening = body[quote.clone()].strip_prefix('>')?.trim_start_matches(' ');
    let (kind, rest) = opening.strip_prefix("[!")?.split_once(']')?;
    let marker = quote.end - opening.len()..quote.end - rest.strip_prefix(['+', '-']).unwrap_or(rest).len();
    kind.chars().all(|c| c.is_alphanumeric() || c == '-').then(|| (kind.to_lowercase(), marker))
}

/// `words` as HTML, with `==this==` marked.
fn highlighted(mut words: &str) -> String {
    let mut html = String::new();
    while let Some((before, rest)) = words.split_once("==")
        && let Some((marked, after)) = rest.split_once("==")
        && !marked.is_empty()
        && marked.trim() == marked
    {
        html += &format!("{}<mark>{}</mark>", escaped(before), escaped(marked));
        words = after;
    }
    html + &escaped(words)
}

fn without_html_comments(html: &str) -> String {
    let mut parts = html.split("<!--");
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once("-->")?.1))).collect()
}

/// Drops `%% comments %%` outside code, but not their line ends, so that headings keep their line numbers.
fn without_comments(body: &str) -> String {
    let (mut kept, mut at) = (String::with_capacity(body.len()), 0);
    for comment in comments(body) {
        kept.push_str(&body[at..comment.start]);
        at = comment.end;
        kept.extend(body[comment].matches('\n'));
    }
    kept + &body[at..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Page;

    fn rendered(text: &str) -> String {
        let pozo = Page::parse("\n## Bomba\n");
        html(text, |link| match link.target.as_str() {
            "pozo" => Destination::Page {
                path: "a\"><b.md",
                heading: link.part.as_ref().and_then(|part| pozo.heading(part)),
            },
            "plano.png" => Destination::File("plano.png"),
            _ => Destination::Nowhere,
        })
    }

    #[test]
    fn links_carry_where_they_lead() {
        assert_eq!(
            rendered("[[pozo#bomba|el pozo]] [[noria]] ![p](plano.png) ![far](https://example.com/a.png)"),
            "<p><a class=\"internal\" href=\"#\" data-page=\"a&quot;&gt;&lt;b.md\" data-heading=\"Bomba\" data-line=\"2\">el pozo</a> \
             <span class=\"broken\" data-target=\"noria\">noria</span> <img data-file=\"plano.png\" alt=\"p\"> \
             <a class=\"external\" rel=\"noreferrer\" href=\"https://example.com/a.png\">far</a></p>\n"
        );
    }

    #[test]
    fn obsidians_extras_are_shown_as_obsidian_shows_them() {
        let html = rendered(
            "---\na: 1\n---\n%% one\ntwo %%\n# T\n\n> [!TIP]- Riega\n> ==ya== `%% x %%` ^b1\n\n<!-- c -->\n",
        );
        assert_eq!(
            html,
            "<h1 data-line=\"6\">T</h1>\n<blockquote class=\"callout\" data-callout=\"tip\">\n\
             <p><strong class=\"callout-title\">Riega</strong>\n<mark>ya</mark> <code>%% x %%</code> \
             <span data-block=\"^b1\"></span></p>\n</blockquote>\n"
        );
    }

    #[test]
    fn nothing_in_a_page_becomes_script_or_a_request() {
        let pieces: Vec<_> = "<script>·<img src=x onerror=a()>·<javascript:a()>·[a](javascript:a())·![a](data:x)·![a](//h/x)·[[·]]·![·](·)·]·\"·\n·\n\n·```·`·$·<!--·-->·%%·> ·[!·[^·: ·==·|·# ·pozo·plano.png·https://h· ·ñ·^"
            .split('·')
            .collect();
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..10_000 {
            let text: String =
                (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let html = std::panic::catch_unwind(|| rendered(&text)).unwrap_or_else(|_| panic!("{text:?}"));
            for tag in html.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0) {
                let outside_quotes: String = tag.split('"').step_by(2).collect();
                assert!(
                    !["script", "src", "onerror"].iter().any(|bad| outside_quotes.contains(bad)),
                    "{text:?}"
                );
                let address = tag.split_once("href=\"").map_or("#", |(_, address)| address);
                assert!(address.starts_with('#') || is_web_address(address), "{text:?}");
            }
        }
    }
}
