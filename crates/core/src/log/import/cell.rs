//! A value of a foreign log. SQLite has no type for times, and lets any column hold anything.

use std::{borrow::Cow, fmt};

use jiff::{Timestamp, civil, tz::Offset};
use rusqlite::types::ValueRef;

use crate::{clock::Millis, log::MAX_TOKENS};

/// From 1990 to 2199. In so narrow a range, a number's size tells its unit.
const PLAUSIBLE: std::ops::Range<Millis> = 631_152_000_000..7_258_118_400_000;
const JULIAN_DAY_OF_1970: f64 = 2_440_587.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    pub fn from_sqlite(value: ValueRef<'a>) -> Self {
        match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) => Self::Integer(number),
            ValueRef::Real(number) => Self::Real(number),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Self::Text(String::from_utf8_lossy(bytes)),
        }
    }

    pub fn number(text: &str) -> Option<Self> {
        text.parse().map(Self::Integer).or_else(|_| text.parse().map(Self::Real)).ok()
    }

    pub fn into_owned(self) -> Cell<'static> {
        match self {
            Self::Null => Cell::Null,
            Self::Integer(number) => Cell::Integer(number),
            Self::Real(number) => Cell::Real(number),
            Self::Text(text) => Cell::Text(text.into_owned().into()),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Null => "".into(),
            Self::Text(text) => Cow::Borrowed(text),
            number => number.to_string().into(),
        }
    }

    pub fn tokens(&self) -> Option<u64> {
        let tokens = match self {
            Self::Null => Some(0),
            Self::Integer(number) => u64::try_from(*number).ok(),
            Self::Real(number) => (number.fract() == 0.0 && *number >= 0.0).then_some(*number as u64),
            Self::Text(text) if text.trim().is_empty() => Some(0),
            // "1.000" may be one or a thousand, so only ".0" passes as a fraction.
            Self::Text(text) => text.trim().trim_end_matches(".0").parse().ok(),
        };
        tokens.filter(|tokens| *tokens <= MAX_TOKENS)
    }

    pub fn time(&self) -> Option<Millis> {
        match self {
            Self::Null => None,
            Self::Integer(number) => counted(*number as f64).or_else(|| written(&number.to_string())),
            Self::Real(number) => counted(*number),
            Self::Text(text) => text.trim().parse().ok().and_then(counted).or_else(|| written(text.trim())),
        }
    }
}

/// Seconds, milliseconds, microseconds or nanoseconds since 1970, or a Julian day.
fn counted(number: f64) -> Option<Millis> {
    let julian = (number - JULIAN_DAY_OF_1970) * 86_400_000.0;
    let readings = [number * 1e3, number, number / 1e3, number / 1e6, julian];
    readings.into_iter().map(|millis| millis.round() as Millis).find(|millis| PLAUSIBLE.contains(millis))
}

fn written(text: &str) -> Option<Millis> {
    let time = iso(text)
        .or_else(|| {
            // "2027/01/02 16:41:30 +0100" and "... UTC" only need tidying.
            let bare = text.trim_end_matches(" UTC").trim_end_matches(" GMT");
            iso(&bare.replace('/', "-").replace(" +", "+").replace(" -", "-"))
        })
        .or_else(|| jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok())
        .or_else(|| utc(civil::DateTime::strptime("%d %b %Y %H:%M:%S", text).ok()?))
        // JavaScript's `Date.toString()`
        .or_else(|| Timestamp::strptime("%a %b %d %Y %H:%M:%S GMT%z", text.split(" (").next()?).ok())
        .or_else(|| {
            utc(civil::DateTime::strptime("%Y%m%d%H%M%S", text).ok().filter(|_| text.len() == 14)?)
        });
    time.map(Timestamp::as_millisecond).filter(|millis| PLAUSIBLE.contains(millis))
}

fn iso(text: &str) -> Option<Timestamp> {
    let pieces = jiff::fmt::temporal::Pieces::parse(text).ok()?;
    // Midnight UTC would be the day before in the Americas. Noon is the same day nearly everywhere.
    let time = pieces.date().to_datetime(pieces.time().unwrap_or(civil::time(12, 0, 0, 0)));
    match pieces.to_numeric_offset() {
        Some(offset) => offset.to_timestamp(time).ok(),
        None => utc(time).filter(|_| pieces.time_zone_annotation().is_none()),
    }
}

fn utc(time: civil::DateTime) -> Option<Timestamp> {
    Offset::UTC.to_timestamp(time).ok()
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("NULL"),
            Self::Integer(number) => number.fmt(out),
            Self::Real(number) => number.fmt(out),
            Self::Text(text) => write!(out, "'{}'", super::excerpt(text)),
        }
    }
}
