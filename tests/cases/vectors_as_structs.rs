//! glam's types and ranges have public fields, and so can be written as struct expressions.

use core::ops::Range;

type Point = Vec3;

pub fn run(x: In) -> Out {
    let mut step = x.a.x;
    let point = Point {
        z: {
            step += 1.0;
            step
        },
        x: {
            step *= 2.0;
            step
        },
        y: step,
    };
    let raised = Vec3 { y: 2.0, ..point * 2.0 };
    let turn = Mat3 { z_axis: point, ..Mat3::IDENTITY };
    let whole = Mat4 { w_axis: x.a, x_axis: x.b, ..Default::default() };
    let padded = Mat3A { y_axis: Vec3A::Y, x_axis: raised.into(), z_axis: Vec3A::Z };
    let (mask, signed) = (BVec3 { x: true, z: step > 0.0, y: false }, IVec4 { w: -1, ..x.i });
    let (pair, range) = (UVec2 { y: 1, x: x.u.y }, Range { end: x.u.x % 5, start: 1 });
    Out {
        f: (turn * raised).extend(whole.w_axis.y + whole.x_axis.z + whole.y_axis.y + padded.x_axis.z),
        u: uvec4(mask.bitmask(), (signed.w ^ signed.x) as u32, pair.x.wrapping_sub(pair.y), range.sum()),
    }
}
