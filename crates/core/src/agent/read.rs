//! Reading a page in parts that fit an agent's context.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Result, Vault,
    pages::{self, PageText, PageTextRequest},
};

const PART_BYTES: usize = 40_000;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ReadRequest {
    #[serde(flatten)]
    pub page: PageTextRequest,
    /// The `next_line` of an earlier answer, to go on from there.
    #[serde(default)]
    pub from_line: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PagePart {
    #[serde(flatten)]
    pub page: PageText,
    /// Where the text goes on. Null at its end.
    pub next_line: Option<u32>,
}

/// A part ends with the line that fills it.
pub fn read(vault: &Vault, request: ReadRequest) -> Result<PagePart> {
    let whole = pages::text(vault, request.page)?;
    let line = whole.line.max(request.from_line);
    let mut rest =
        (whole.line..).zip(whole.text.split_inclusive('\n')).skip_while(|(number, _)| *number < line);
    let mut text = String::new();
    while text.len() < PART_BYTES
        && let Some((_, next)) = rest.next()
    {
        text.push_str(next);
    }
    let next_line = rest.next().map(|(number, _)| number);
    Ok(PagePart { page: PageText { text, line, ..whole }, next_line })
}
