//! Time, as it is stored and sent: milliseconds since 1970, UTC.

pub type Millis = i64;

pub fn now() -> Millis {
    jiff::Timestamp::now().as_millisecond()
}

/// `time` in the user's own time zone, by which days and months are counted.
pub fn local(time: Millis) -> jiff::ZonedDateTime {
    jiff::Timestamp::from_millisecond(time)
        .unwrap_or_default()
        .to_zoned_datetime(jiff::tz::TimeZone::system())
}

/// `time` to the minute, for a message.
pub fn shown(time: Millis) -> String {
    local(time).strftime("%Y-%m-%d %H:%M").to_string()
}
