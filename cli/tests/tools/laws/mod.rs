//! The tools' models keep the laws of their traits.

mod neighborhoods;
mod trees;
