//! Rust goes through a plain impl unasked, beside one that shaders can see. Each is an error at its line.

use crate::errors::kind_in;
use shades_core::prelude::*;
use shades_core::{ComputeStage, ErrorKind};
use std::ops::{Deref, DerefMut, Index, IndexMut};

#[track_caller]
fn assert_unseen(name: &str, mark: &str, stage: ComputeStage) {
    let kind = kind_in((file!(), include_str!("unseen.rs")), mark, stage.spirv(Spirv::Vulkan1_1));
    assert!(matches!(kind, ErrorKind::Unsupported(why) if why.contains(name)), "{kind}");
}

#[shader]
struct Buffered {
    front: Vec4,
    back: Vec4,
}

#[shader]
impl Index<usize> for Buffered {
    type Output = f32;

    fn index(&self, lane: usize) -> &f32 {
        &self.front[lane]
    }
}

impl IndexMut<usize> for Buffered {
    fn index_mut(&mut self, lane: usize) -> &mut f32 {
        &mut self.back[lane]
    }
}

#[shader]
impl Deref for Buffered {
    type Target = Vec4;

    fn deref(&self) -> &Vec4 {
        &self.front
    }
}

impl DerefMut for Buffered {
    fn deref_mut(&mut self) -> &mut Vec4 {
        &mut self.back
    }
}

#[test]
fn a_write_does_not_go_through_the_impl_for_reading() {
    #[shader]
    fn clear(vector: &mut Vec4) {
        *vector = Vec4::ZERO;
    }

    #[shader(compute(1))]
    fn indexed(#[storage] buffered: &mut Buffered) {
        buffered[1] = 2.0; // at: index
    }

    #[shader(compute(1))]
    fn field(#[storage] buffered: &mut Buffered) {
        buffered.x += 2.0; // at: field
    }

    #[shader(compute(1))]
    fn whole(#[storage] buffered: &mut Buffered) {
        **buffered = Vec4::ONE; // at: whole
    }

    #[shader(compute(1))]
    fn coerced(#[storage] buffered: &mut Buffered) {
        clear(buffered); // at: coerced
    }

    assert_unseen("`IndexMut`", "index", indexed::stage());
    assert_unseen("`DerefMut`", "field", field::stage());
    assert_unseen("`DerefMut`", "whole", whole::stage());
    assert_unseen("`DerefMut`", "coerced", coerced::stage());
}

#[test]
fn a_private_field_does_not_stand_in_for_that_of_a_target() {
    mod private {
        use shades_core::prelude::*;

        #[shader]
        pub struct Tagged {
            x: f32,
            pub position: Vec4,
        }

        impl std::ops::Deref for Tagged {
            type Target = Vec4;

            fn deref(&self) -> &Vec4 {
                &self.position
            }
        }
    }

    #[shader(compute(1))]
    fn read(#[storage] tagged: &private::Tagged, #[storage] x: &mut f32) {
        *x = tagged.x; // at: private
    }

    assert_unseen("`Deref`", "private", read::stage());
}
