//! Constants, variants and impls that only resemble those which need care.

use core::ops::Deref;

struct Callback(fn(u32) -> u32);

impl Callback {
    const DEFAULT: Self = Self(|value| value + 1);
}

struct Grid(u32);

impl Grid {
    const DEFAULT: Self = Self(16);

    fn cells(more: u32) -> u32 {
        Self::DEFAULT.0 + more
    }
}

trait Limited {
    const MAX: fn(u32) -> u32;
}

impl Limited for Grid {
    const MAX: fn(u32) -> u32 = |value| value.min(u32::MAX >> 28);
}

trait Named {
    fn id(&self) -> u32 {
        1
    }
}

impl<T> Named for T {}

struct Padded {
    before: [u32; 2],
    lanes: [u32; 2],
}

impl Deref for Padded {
    type Target = [u32; 2];

    fn deref(&self) -> &[u32; 2] {
        &self.lanes
    }
}

fn renamed() -> u32 {
    struct Local;
    use Local as Other;
    impl Other {
        fn id(&self) -> u32 {
            2
        }
    }
    Local.id() * 10 + 0_u32.id()
}

pub fn run(x: In) -> Out {
    let small = x.u % 100;
    let padded = Padded { before: [7, 8], lanes: [small.x, small.y] };
    let chained = padded.before.iter().chain::<&[u32; 2]>(&padded).fold(0, |digits, lane| digits * 100 + lane);
    Out { f: Vec4::ZERO, u: uvec4(Callback::DEFAULT.0(Grid::cells(small.z)), Grid::MAX(small.w), renamed(), chained) }
}
