//! The text format of Knuth's programs DLX1 to DLX3.

mod read;
mod words;
mod write;
