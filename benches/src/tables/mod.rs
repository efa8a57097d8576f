//! Each module measures one thing beside its peer, and prints a Markdown table.

#[cfg(feature = "device")]
mod code;
pub mod cold;
pub mod emission;
#[cfg(feature = "full")]
mod features;
#[cfg(feature = "full")]
mod layout;
#[cfg(feature = "full")]
mod permutations;
mod rustc;

type Print = fn() -> crate::Result<()>;

pub const ALL: &[(&str, Print)] = &[
    ("emission", emission::print),
    ("first-call", cold::print_first_calls),
    ("debug-build", cold::print_debug_build),
    #[cfg(feature = "full")]
    ("features", features::print),
    #[cfg(feature = "full")]
    ("permutations", permutations::print),
    #[cfg(feature = "full")]
    ("layout", layout::print),
    #[cfg(feature = "device")]
    ("code-size", code::print_sizes),
    #[cfg(feature = "device")]
    ("run-time", code::print_run_times),
    ("check", rustc::print_check),
    ("rebuild", rustc::print_rebuild),
    ("cold-build", rustc::print_cold_build),
    ("binary-size", rustc::print_binary_size),
];
