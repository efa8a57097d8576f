//! Shaders in the places and forms in which users write them.

mod across_crates;
mod constructs_across_crates;
mod hidden_guesses;
mod imported_spellings;
mod named_like_crates;
mod namesakes_elsewhere;
mod on_the_cpu;
mod surroundings;
mod windows_line_ends;
mod without_hints;
mod written_by_macros;
