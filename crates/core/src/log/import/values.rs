//! The values in an SQL export. Most are literals, but a text with line breaks is written as an expression.

use rusqlite::{
    Connection,
    hooks::{AuthAction, AuthContext, Authorization},
    limits::Limit,
};

use super::{cell::Cell, table::TEXT_LIMIT_MB, tokens::Token};
use crate::Result;

/// They spell texts and times. None reads a file.
const FUNCTIONS: &[&str] =
    &["replace", "char", "unistr", "date", "datetime", "strftime", "unixepoch", "julianday"];
/// An expression's value may be this many times as long as its source, which bounds its time and memory.
const GROWTH: usize = 2;

/// An empty database in memory, which computes single expressions.
pub struct Evaluator(Connection);

impl Evaluator {
    pub fn new() -> Result<Self> {
        let mut db = Connection::open_in_memory()?;
        db.authorizer(Some(|context: AuthContext<'_>| match context.action {
            AuthAction::Select => Authorization::Allow,
            AuthAction::Function { function_name } if FUNCTIONS.contains(&function_name) => {
                Authorization::Allow
            }
            _ => Authorization::Deny,
        }))?;
        Ok(Self(db))
    }

    /// `None` if `tokens`, whose text is `source`, are not a value that an export could hold.
    pub fn value<'a>(&self, tokens: &[Token<'a>], source: &str) -> Option<Cell<'a>> {
        match tokens {
            [null] if null.is("NULL") => Some(Cell::Null),
            [text] if text.raw.starts_with(['\'', '"']) => Some(Cell::Text(text.unquoted())),
            [number] if let Some(number) = Cell::number(number.raw) => Some(number),
            _ if tokens.iter().any(|token| token.is_any(&["SELECT", "VALUES", "WITH", ";"])) => None,
            _ => self.compute(source).ok(),
        }
    }

    fn compute(&self, source: &str) -> rusqlite::Result<Cell<'static>> {
        let longest = source.len().min(TEXT_LIMIT_MB * 1_000_000) * GROWTH + 200;
        self.0.set_limit(Limit::SQLITE_LIMIT_LENGTH, longest as i32)?;
        let select = format!("SELECT ({source})");
        self.0.query_row(&select, (), |row| Ok(Cell::from_sqlite(row.get_ref(0)?).into_owned()))
    }
}
