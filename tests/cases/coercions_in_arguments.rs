//! What a parameter expects reaches into the parts and branches of its argument.

use core::ops::{Add, Deref};

struct Named<T> {
    held: T,
}

struct Boxed(UVec4);

impl Deref for Boxed {
    type Target = UVec4;

    fn deref(&self) -> &UVec4 {
        &self.0
    }
}

#[derive(Clone)]
struct Tool {
    apply: fn(u32) -> u32,
}

impl Tool {
    fn of_option(&self, items: Option<&[u32]>) -> u32 {
        items.map_or(9, |items| self.of_slice(items))
    }

    fn of_slice(&self, items: &[u32]) -> u32 {
        (self.apply)(items.len() as u32)
    }

    fn of_parts(&self, pair: (&[u32], &UVec4), named: Named<&[u32]>, all: [&[u32]; 2]) -> u32 {
        pair.0[0] + pair.1.y + named.held[1] + all[1].len() as u32
    }

    fn of_pointer(&self, apply: Result<Option<fn(u32) -> u32>, ()>) -> u32 {
        apply.unwrap_or(None).map_or(0, |apply| apply(4))
    }

    fn of_closure(&self, visit: &mut impl FnMut(UVec2)) {
        visit(UVec2::new(1, 2));
    }

    /// Named like functions of std, whose generic arguments follow from the call.
    fn take<const N: u32>() -> u32 {
        N
    }

    fn partition<const N: u32>(&self) -> u32 {
        N
    }
}

fn repeat<const PERIOD: u32>(value: u32) -> u32 {
    value % PERIOD
}

impl Add<u32> for &Tool {
    type Output = Named<u32>;

    fn add(self, more: u32) -> Self::Output {
        Self::Output { held: (self.apply)(more) }
    }
}

/// It is not `Copy`.
static TABLE: [Named<u32>; 2] = [Named { held: 3 }, Named { held: 4 }];

pub fn run(x: In) -> Out {
    let (u, is_high) = (x.u % 9, x.u.z > 9);
    let (tool, boxed) = (Tool { apply: (|value| value + 1) as fn(u32) -> u32 }.clone(), Boxed(u));
    let slices = tool.of_option(Some(&[1, u.x])) + 10 * tool.of_slice(if is_high { &[1] } else { &[1, 2] });
    let pair = tool.of_parts(
        if is_high { (&[7], &boxed) } else { (&[1, 2], &UVec4::ONE) },
        Named { held: &[5, u.y] },
        [&[1], &[2, 3]],
    );
    let mut seen = tool.of_pointer(Ok(Some(u32::swap_bytes)));
    tool.of_closure(&mut |lanes| seen += lanes.y);
    let named = Tool::take::<3>() + tool.partition::<2>() + repeat::<4>(u.x) + (&tool + u.y).held;
    Out { f: Vec4::ZERO, u: uvec4(slices, pair, seen, named + TABLE[u.z as usize % 2].held) }
}
