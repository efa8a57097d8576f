use shades_core::prelude::*;

#[shader]
fn size<T>(_: T) -> usize {
    size_of::<((), T)>()
}

#[shader]
fn captured(n: u32) -> usize {
    size(move || n)
}

fn main() {}
