//! A trait's method that is named like one of std or glam runs just where Rust picks it.

/// The types lack these, although their neighbours have them.
trait Missing {
    fn cross(self, other: Self) -> u32;
    fn abs(self) -> u32;
    fn extend(self, last: u32) -> u32;
    fn xz(&self) -> u32;
    fn from_angle(angle: u32) -> u32;
}

macro_rules! missing {
    ($($ty:ident: $first:ident;)*) => {$(
        impl Missing for $ty {
            fn cross(self, other: Self) -> u32 {
                self.$first ^ other.$first
            }

            fn abs(self) -> u32 {
                self.$first + 1
            }

            fn extend(self, last: u32) -> u32 {
                self.$first + last
            }

            fn xz(&self) -> u32 {
                self.$first + 2
            }

            fn from_angle(angle: u32) -> u32 {
                angle + 3
            }
        }
    )*};
}
missing!(UVec2: y; UVec4: w;);

/// std has not stabilised its own for signed integers.
trait Rounding {
    fn div_ceil(self, by: Self) -> Self;
}

impl Rounding for i32 {
    fn div_ceil(self, by: Self) -> Self {
        self / by + 7
    }
}

trait Flatten {
    fn flatten(self) -> u32;
}

impl Flatten for Option<u32> {
    fn flatten(self) -> u32 {
        self.unwrap_or(9)
    }
}

/// The library's `col_mut` takes `&mut self`, so this comes first.
trait Columns {
    fn col_mut(&self, index: usize) -> f32;
}

impl Columns for Mat2 {
    fn col_mut(&self, index: usize) -> f32 {
        self.col(index).y + 0.5
    }
}

/// std's is only for iterators that have two ends.
trait Backwards {
    fn rfold(&self) -> u32 {
        11
    }
}

impl<I: Iterator> Backwards for I {}

/// std's needs an order, which vectors lack.
trait Bounds {
    fn contains(&self, point: UVec2) -> bool;
}

impl Bounds for core::ops::Range<UVec2> {
    fn contains(&self, point: UVec2) -> bool {
        (self.start.x..self.end.x).contains(&point.x)
    }
}

/// Here the type's own method comes first, except in generic code.
trait Number: Copy {
    fn signum(self) -> Self;
}

impl Number for i32 {
    fn signum(self) -> Self {
        self.signum() + 10
    }
}

impl Number for u32 {
    fn signum(self) -> Self {
        self.min(1) + 20
    }
}

trait Matrix {
    fn transpose(&self) -> Self;
}

impl Matrix for Mat2 {
    fn transpose(&self) -> Self {
        self.transpose() * 2.0
    }
}

trait Store {
    fn len(&self) -> usize;
    fn get(&self, index: usize) -> u32;
}

impl Store for [u32] {
    fn len(&self) -> usize {
        self.len() + 100
    }

    fn get(&self, index: usize) -> u32 {
        *self.get(index).unwrap_or(&7)
    }
}

fn generic<N: Number, M: Matrix, S: Store + ?Sized>(number: &N, matrix: M, store: &S) -> (N, M, u32) {
    (number.signum(), matrix.transpose(), store.len() as u32 + store.get(9))
}

#[allow(unstable_name_collisions)]
pub fn run(x: In) -> Out {
    let small = x.u & 0xff;
    let (pair, mut all) = (small.xy(), small.to_array());
    let missing =
        [pair.cross(pair.yx()), pair.abs(), small.extend(4), pair.xz(), UVec2::from_angle(5), UVec4::abs(small)];
    let lacking = (small.x as i32).div_ceil(4) as u32 + small.y.checked_sub(100).flatten();
    let lacking =
        lacking + (0..4_u32).take_while(|it| *it < 3).rfold() + (UVec2::ZERO..pair).contains(small.zw()) as u32;

    let mut signed = (small.as_ivec4() - 100).to_array();
    let through_references = signed.iter().filter(|it| it.signum() < 0).map(|it| it.signum()).sum::<i32>() as u32
        ^ signed.iter_mut().map(|it| it.signum()).sum::<i32>() as u32
        ^ all.iter().map(|it| it.signum()).sum::<u32>();

    let matrix = Mat2::from_cols_array(&small.as_vec4().to_array());
    let (sign, doubled, stored) = generic(&signed[0], matrix, &all[..]);
    let (tail, whole) = (all[1..].len(), &mut all);
    let lengths =
        tail + whole.len() * 512 + whole.split_at_mut(1).1.len() * 4096 + all.len() * 8 + all.get(4).map_or(64, |_| 0);
    Out {
        f: Vec4::from_array((matrix.transpose() + doubled).to_cols_array()) + matrix.col_mut(1),
        u: uvec4(
            missing.iter().fold(lacking, |digest, each| digest.wrapping_mul(31) ^ each),
            through_references,
            sign as u32 + stored,
            lengths as u32,
        ),
    }
}
