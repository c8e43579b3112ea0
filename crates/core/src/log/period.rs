//! A stretch of time as users ask for it, cut into their own local days.

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde::Deserialize;

use super::LogError;
use crate::{
    Result,
    clock::{self, Millis},
};

const DAY: Millis = 86_400_000;
const MAX_DAYS: u32 = 36_600;

/// The last `days` days, or whole local days if `from` or `to` is given.
#[derive(Clone, Debug, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct LogPeriod {
    /// How far back to look, from this moment or from `to`. Ignored with `from`.
    pub days: u32,
    /// The first day, as 2027-01-31.
    pub from: Option<String>,
    /// The last day, which is included. Today unless given.
    pub to: Option<String>,
}

impl Default for LogPeriod {
    fn default() -> Self {
        Self { days: 7, from: None, to: None }
    }
}

/// From `start` up to, but without, `end`.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub start: Millis,
    pub end: Millis,
    pub days: u32,
    /// Where the equally long period that ends at `start` begins.
    pub previous_start: Millis,
    zone: TimeZone,
}

impl LogPeriod {
    pub(crate) fn span(&self) -> Result<Span> {
        self.span_at(clock::now(), TimeZone::system())
    }

    fn span_at(&self, now: Millis, zone: TimeZone) -> Result<Span> {
        let [from, to] = [&self.from, &self.to].map(|day| day.as_deref().map(parse_day).transpose());
        let (from, to) = (from?, to?);
        let last = to.unwrap_or_else(|| day_of(now, &zone));
        let days = match from {
            Some(first) if first > last => {
                return Err(LogError::PeriodReversed { from: first.to_string(), to: last.to_string() }.into());
            }
            Some(first) => last.duration_since(first).as_hours() / 24 + 1,
            None => self.days.into(),
        };
        if !(1..=MAX_DAYS.into()).contains(&days) {
            return Err(LogError::PeriodLength { days, limit: MAX_DAYS }.into());
        }
        let back = |periods: i64| match from.or(to) {
            Some(_) => start_of(shifted(last, 1 - periods * days), &zone),
            None => now - periods * days * DAY,
        };
        let (start, previous_start, end) = (back(1), back(2), start_of(shifted(last, 1), &zone));
        Ok(Span { start, end, days: days as u32, previous_start, zone })
    }
}

impl Span {
    /// The first and last moment that `period` allows, which is any if there is none.
    pub fn bounds(period: Option<&LogPeriod>) -> Result<(Millis, Millis)> {
        let span = period.map(LogPeriod::span).transpose()?;
        Ok(span.map_or((0, Millis::MAX), |span| (span.start, span.end - 1)))
    }

    /// The whole days before the one on which this span starts.
    pub fn days_before(&self, days: u32) -> Self {
        let first = day_of(self.start, &self.zone);
        let back = |periods: i64| start_of(shifted(first, -periods * i64::from(days)), &self.zone);
        Self { start: back(1), end: back(0), days, previous_start: back(2), zone: self.zone.clone() }
    }

    /// Each local day with its start and end. The first is cut short where the period starts within it.
    pub fn each_day(&self) -> impl Iterator<Item = (Date, Millis, Millis)> {
        let (mut day, mut start) = (day_of(self.start, &self.zone), self.start);
        std::iter::from_fn(move || {
            let next = shifted(day, 1);
            let found = (day, start, start_of(next, &self.zone));
            (day, start) = (next, found.2);
            (found.1 < self.end).then_some(found)
        })
    }

    /// The start and end of each day, moved back by one period. Together they are exactly the period before.
    pub fn each_day_before(&self) -> impl Iterator<Item = (Millis, Millis)> {
        let back = move |time: Millis| match time == self.end {
            true => self.start,
            false => self.start.min(time - (self.start - self.previous_start)),
        };
        self.each_day().map(move |(_, start, end)| (back(start), back(end)))
    }
}

fn parse_day(text: &str) -> Result<Date> {
    let day = text.trim().parse::<Date>().ok().filter(|day| (1970..2200).contains(&day.year()));
    Ok(day.ok_or_else(|| LogError::PeriodBadDay { text: text.to_owned() })?)
}

fn day_of(time: Millis, zone: &TimeZone) -> Date {
    zone.to_datetime(Timestamp::from_millisecond(time).unwrap_or_default()).date()
}

fn shifted(day: Date, days: i64) -> Date {
    day.saturating_add(jiff::SignedDuration::from_hours(24 * days))
}

fn start_of(day: Date, zone: &TimeZone) -> Millis {
    let start = day.to_zoned_datetime(zone.clone()).expect("periods stay within a few centuries of now");
    start.timestamp().as_millisecond()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hours_of_each_day(period: LogPeriod, now: &str) -> Vec<(String, i64)> {
        let madrid = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        let span = period.span_at(now.parse::<Timestamp>().unwrap().as_millisecond(), madrid).unwrap();
        span.each_day().map(|(day, start, end)| (day.to_string(), (end - start) / 3_600_000)).collect()
    }

    #[test]
    fn a_range_follows_the_change_of_clocks() {
        let period = LogPeriod { days: 2, from: None, to: Some("2026-10-25".into()) };
        let days = hours_of_each_day(period, "2027-01-02T10:00Z");
        assert_eq!(days, [("2026-10-24".into(), 24), ("2026-10-25".into(), 25)]);
    }

    #[test]
    fn the_days_before_cover_the_period_before_whatever_the_clocks_do() {
        let madrid = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        let now = "2027-01-02T10:00Z".parse::<Timestamp>().unwrap().as_millisecond();
        for to in [None, Some("2026-10-25"), Some("2026-10-27"), Some("2026-03-29"), Some("2026-03-31")] {
            let period = LogPeriod { days: 2, from: None, to: to.map(String::from) };
            let span = period.span_at(now, madrid.clone()).unwrap();
            let end = span.each_day_before().fold(span.previous_start, |reached, (start, end)| {
                assert_eq!(start, reached, "{to:?}");
                end
            });
            assert_eq!(end, span.start, "{to:?}");
        }
    }

    #[test]
    fn the_last_days_count_back_from_this_moment() {
        let days = hours_of_each_day(LogPeriod { days: 1, ..LogPeriod::default() }, "2027-01-02T10:00Z");
        assert_eq!(days, [("2027-01-01".into(), 13), ("2027-01-02".into(), 24)]);
    }
}
