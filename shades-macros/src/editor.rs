//! Leaves out, for rust-analyzer and rustdoc, what only a build needs.
//!
//! The one would offer the siblings as completions, and merge the copy of a body into every hover.
//! The errors that come from those reach the editor through `cargo check`. The other would print hidden bounds.

use std::sync::LazyLock;
use syn::{ImplItem, Item, TraitItem};

/// Whether one of them is running the macro, rather than rustc.
pub fn is_host() -> bool {
    HOST.starts_with("rust-analyzer") || HOST.starts_with("rustdoc")
}

pub fn is_clippy() -> bool {
    HOST.starts_with("clippy")
}

/// The name of the program that is running the macro.
static HOST: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_name().unwrap_or_default().to_string_lossy().into_owned()
});

/// Takes the hidden items out of an `impl` or trait.
pub fn remove_hidden_members(item: &mut Item) {
    match item {
        Item::Impl(block) => block.items.retain(|member| !matches!(member, ImplItem::Verbatim(_))),
        Item::Trait(definition) => definition.items.retain(|member| !matches!(member, TraitItem::Verbatim(_))),
        _ => {}
    }
}
