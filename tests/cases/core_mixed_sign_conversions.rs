//! The same bits become floats as signed and as unsigned numbers, also through variables and calls.

fn signed(bits: u32) -> i32 {
    bits as i32
}

pub fn run(x: In) -> Out {
    let sum = x.u.z.wrapping_add(x.u.w);
    let other = x.i.y as u32;
    let lanes = x.u.as_vec4() - x.u.as_ivec4().as_vec4();
    Out {
        f: Vec4::new(x.i.x as f32, other as f32, sum as f32 + signed(sum) as f32 * 0.5, lanes.x + lanes.w * 0.25),
        u: UVec4::new((x.i.z.wrapping_abs() < 0) as u32, x.i.w.unsigned_abs() >> 31, sum, other),
    }
}
