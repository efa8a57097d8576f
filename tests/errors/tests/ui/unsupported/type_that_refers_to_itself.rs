use shades_core::prelude::*;

#[shader]
struct Node<'a> {
    parent: Option<&'a Node<'a>>,
    offset: Vec3,
}

fn main() {}
