//! Only 0 and 1 are truth values.

fn code(converted: Result<bool, core::num::TryFromIntError>) -> u32 {
    converted.map_or(2, u32::from)
}

pub fn run(x: In) -> Out {
    let u = uvec4(code(x.u.x.try_into()), code(bool::try_from(x.i.x)), code((x.u.y & 3).try_into()), 0);
    Out { f: Vec4::ZERO, u }
}
