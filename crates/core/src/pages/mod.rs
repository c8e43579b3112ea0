//! One page, for reading.
