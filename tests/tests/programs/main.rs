//! Whole programs, as a host uses them: stages, resources, reflection and errors.

// The tests of limits nest types and expressions very deeply.
#![recursion_limit = "1024"]

mod abstraction;
mod bindings;
mod buffers;
mod edit;
mod errors;
mod guards;
mod handles;
mod host;
mod layout;
mod limits;
mod mesh;
mod output;
mod pipeline;
mod png;
mod resources;
#[rustfmt::skip]
#[expect(unused_variables, reason = "the sample only shows how to get the output")]
mod sample;
mod screen;
mod spirv;
mod stages;
mod varyings;
