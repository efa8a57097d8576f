//! Which code counts as using a resource.

use super::{GL, VULKAN, names};
use crate::host::Host;
use crate::screen::{Pixel, assert_shades};
use shades_core::prelude::*;

const DEBUG: bool = false;
const MODE: u32 = 2;

#[shader]
fn through_a_call(pair: &[f32; 2]) -> f32 {
    pair[1]
}

#[shader]
#[expect(unreachable_code, unused_variables, reason = "dead code is the subject")]
fn after_jumps(column: u32, dead: &[f32; 2]) -> f32 {
    let mut total = 0.0;
    for step in 0..column {
        if step == 1 {
            continue;
            total += dead[0];
        }
        if step == 4 {
            break;
            total += dead[0];
        }
        total += 1.0;
    }
    if column == 15 {
        discard();
        total += dead[0];
    }
    match column % 3 {
        0 => return total,
        1 => {
            if column > 6 {
                return -total;
            } else {
                return 0.5;
            }
        }
        _ => return 2.0 * total,
    }
    dead[1]
}

#[shader]
#[expect(clippy::never_loop, clippy::while_immutable_condition, reason = "a loop whose body returns is the subject")]
fn after_loops(column: u32, after_while: &[f32; 2], after_break: &[f32; 2]) -> f32 {
    while column > 9 {
        return 1.0;
    }
    'arm: {
        match column {
            0..3 => break 'arm,
            3 => return 2.0,
            _ => return after_while[0],
        }
    }
    after_break[0]
}

#[shader(fragment)]
fn survivors(
    pixel: Pixel,
    #[uniform] dead: &[f32; 2],
    #[uniform] called: &[f32; 2],
    #[uniform] after_while: &[f32; 2],
    #[uniform] after_break: &[f32; 2],
) -> Vec4 {
    let column = pixel.position.x as u32;
    let chosen = match MODE {
        1 => dead[0],
        2 if !DEBUG => through_a_call(called),
        _ => through_a_call(dead),
    };
    vec4(
        chosen,
        after_jumps(column, dead),
        after_loops(column, after_while, after_break),
        if DEBUG { dead[1] } else { 0.0 },
    )
}

#[test]
fn only_code_that_can_run_keeps_a_resource() {
    let (gl, vulkan) = (survivors::stage().glsl(GL).unwrap(), survivors::stage().spirv(VULKAN).unwrap());
    assert_eq!(names(&gl.reflection), ["called", "after_while", "after_break"]);
    assert_eq!(names(&vulkan.reflection), names(&gl.reflection));
    assert_eq!(vulkan.reflection.resources[0].binding, 0);
    assert!(!gl.code.contains("dead") && gl.code.contains("float called[2]"), "{}", gl.code);

    let [dead, called, first, second] = [[f32::NAN; 2], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0_f32]];
    let host = Host::default().buffer("called", &called).buffer("after_while", &first).buffer("after_break", &second);
    assert_shades(&host, survivors::stage(), |pixel| survivors(pixel, &dead, &called, &first, &second));
}
