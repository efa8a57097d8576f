use shades_core::prelude::*;

#[shader]
fn emptied(scale: f32) -> u32 {
    let mut pending = (Some(|x: f32| x * scale), 1);
    core::mem::take(&mut pending).1
}

fn main() {}
