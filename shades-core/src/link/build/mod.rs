//! Constructors for typed expressions and statements. Nothing here knows of Rust's syntax.

mod composite;
mod evaluate;
mod fold;
mod line;
mod order;
mod primitive;
mod statement;

pub(super) use line::LineSource;
pub(super) use order::{OperandStack, Time};
pub(super) use statement::{MAX_SCOPES, Scope};
