//! The ways into a game: glow, embedded output, live reloading, and the packaged crates.

mod embedded;
mod opengl;
mod process;
mod programs;
mod project;
mod tiles;
