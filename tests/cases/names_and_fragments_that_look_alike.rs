//! What shares a name or a spelling with something else, and is not that.

mod steps {
    pub fn first() -> u32 {
        1
    }
}

/// A module does not hide a variable.
fn beside_imports(iter: u32, last: u32) -> u32 {
    use core::iter;
    use steps::*;
    iter::once(iter).fold(first(), u32::wrapping_add) ^ last
}

macro_rules! is_large {
    ($name:ident, $value:ident, $tested:expr) => {
        fn $name($value: i32) -> bool {
            matches!($tested.abs(), 2..)
        }
    };
}
is_large!(is_far, value, -value);

struct Unfinished(u32);

impl Default for Unfinished {
    fn default() -> Self {
        todo!()
    }
}

pub fn run(x: In) -> Out {
    let kept = (x.u.x % 2 < 2).then_some(Unfinished(x.u.y)).unwrap_or_default();
    Out { f: Vec4::ZERO, u: uvec4(beside_imports(x.u.x, x.u.y), is_far(x.i.x % 4) as u32, kept.0, 0) }
}
