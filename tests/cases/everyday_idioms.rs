//! Small habits of Rust programmers.

use core::f32::consts::{self, PI};
use core::fmt;
use core::ops::{BitOr, Range};

const KERNEL: [f32; 3] = kernel();
static GAINS: [f32; 2] = [0.5, 2.0];
const ORIGIN: (i32, i32) = (0, 0);
const LEVELS: u32 = 4;

const fn kernel<const N: usize>() -> [f32; N] {
    let (mut weights, mut index) = ([0.0; N], 0);
    while index < N {
        weights[index] = 1.0 / (index + 1) as f32;
        index += 1;
    }
    weights
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Axis {
    #[default]
    X = 1,
    Y = 1 << 1,
    Z = 4,
}

impl Axis {
    const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    fn next(self) -> Self {
        use Axis::*;
        match self {
            X => Y,
            Y => Z,
            Z => X,
        }
    }

    fn from_bits(bits: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&axis| axis as u32 == bits)
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self:?}")
    }
}

impl From<Axis> for usize {
    fn from(axis: Axis) -> Self {
        (axis as u32).trailing_zeros() as Self
    }
}

impl TryFrom<i32> for Axis {
    type Error = ();
    fn try_from(index: i32) -> Result<Self, Self::Error> {
        match usize::try_from(index) {
            Ok(index @ ..3) => Ok(Self::ALL[index]),
            _ => Err(()),
        }
    }
}

fn first(values: impl AsRef<[f32]>) -> f32 {
    values.as_ref()[0]
}

impl BitOr for Axis {
    type Output = u32;
    fn bitor(self, other: Self) -> u32 {
        self as u32 | other as u32
    }
}

#[derive(Clone, Debug)]
pub struct Stack<T, const CAPACITY: usize = 4> {
    items: [T; CAPACITY],
    len: usize,
}

impl<T: Copy + Default, const CAPACITY: usize> Default for Stack<T, CAPACITY> {
    fn default() -> Self {
        Self { items: [T::default(); CAPACITY], len: 0 }
    }
}

impl<T: Copy, const CAPACITY: usize> Stack<T, CAPACITY> {
    const LAST: usize = CAPACITY - 1;

    fn push(&mut self, item: T) -> bool {
        const { assert!(CAPACITY > 0) };
        let fits = self.len <= Self::LAST;
        if fits {
            self.items[self.len] = item;
            self.len += 1;
        }
        fits
    }

    fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    fn iter(&self) -> core::slice::Iter<'_, T> {
        self.items[..self.len].iter()
    }
}

impl<T, const CAPACITY: usize> AsRef<[T]> for Stack<T, CAPACITY> {
    fn as_ref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

fn shade<const FLIP: bool, const SHIFT: i32>(value: f32) -> f32 {
    (if FLIP { -value } else { value }) + SHIFT as f32
}

fn inside(range: &Range<f32>, value: f32) -> bool {
    range.contains(&value)
}

fn quadrant(cell: (i32, i32)) -> u32 {
    match cell {
        ORIGIN => 0,
        (1.., y @ (0 | 1)) => 1 + y as u32,
        (..=-1, _) => LEVELS,
        _ => u32::MAX,
    }
}

pub fn run(x: In) -> Out {
    fn half(value: f32) -> f32 {
        value / 2.0
    }
    let axis = Axis::from_bits(x.u.x % 5).unwrap_or_default();
    let mut stack = Stack::<f32>::default();
    let mut pushed = 0;
    for (lane, weight) in x.a.to_array().into_iter().zip(KERNEL) {
        pushed += u32::from(stack.push(lane * weight));
    }
    let Vec3 { x: front, z: third, .. } = x.b.truncate();
    let options = [Some(x.b.x), None, Some(x.b.y)];
    let found = options.into_iter().filter(Option::is_some).map(Option::unwrap).map(f32::abs).fold(f32::NEG_INFINITY, f32::max);
    let summed = stack.iter().copied().map(half).sum::<f32>() + first(&stack) + first(KERNEL);
    let other: Axis = (x.i.z % 4).try_into().unwrap_or(Axis::Z);
    let size = size_of::<Vec3>() as u32;
    Out {
        f: vec4(
            summed + stack.clone().pop().unwrap_or(PI) * GAINS[x.u.y as usize % 2],
            shade::<true, -2>(front) + shade::<false, { 1 + 2 }>(third) * consts::FRAC_1_PI,
            found,
            x.b[usize::from(axis.next())] + <[f32; 4]>::from(x.a).len() as f32 + Option::unwrap_or(options[1], 2.0),
        ),
        u: uvec4(axis | other, pushed + size + i32::try_from(x.u.w).is_ok() as u32, quadrant((x.i.x % 2, x.i.y % 3)), (inside(&(0.0..1.0), x.a.x) && axis.max(Axis::Y) != Axis::Z).into()),
    }
}
