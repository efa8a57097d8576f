//! Carries any argument or result between the CPU and the GPU, as bits.

use core::cmp::Ordering;
use shades_core::prelude::*;

/// Four columns. A vector takes the first, and a matrix or tuple one for each part.
pub type Words = [UVec4; 4];

/// A row of the table has at most five arguments.
#[shader]
#[derive(Clone, Copy)]
pub struct Arguments(pub [Words; 5]);

#[shader]
pub trait Argument {
    fn read(words: Words) -> Self;
}

#[shader]
pub trait Outcome {
    fn write(self) -> Words;
}

#[shader]
fn floats(words: UVec4) -> Vec4 {
    Vec4::new(f32::from_bits(words.x), f32::from_bits(words.y), f32::from_bits(words.z), f32::from_bits(words.w))
}

#[shader]
pub fn bits(lanes: Vec4) -> UVec4 {
    UVec4::new(lanes.x.to_bits(), lanes.y.to_bits(), lanes.z.to_bits(), lanes.w.to_bits())
}

/// The bits of 1.0, so that a comparison of floats also tells truth values apart.
const TRUE: u32 = 1_f32.to_bits();

#[shader]
fn truth(value: bool) -> u32 {
    if value { TRUE } else { 0 }
}

macro_rules! one_column {
    ($($ty:ty: |$words:ident| $read:expr, |$value:ident| $write:expr;)*) => {$(
        #[shader]
        impl Argument for $ty {
            fn read(words: Words) -> Self {
                let $words = words[0];
                $read
            }
        }

        #[shader]
        impl Outcome for $ty {
            fn write(self) -> Words {
                let $value = self;
                [$write, UVec4::ZERO, UVec4::ZERO, UVec4::ZERO]
            }
        }
    )*};
}

const ORDERS: [EulerRot; 24] = {
    use EulerRot::*;
    [
        ZYX, ZXY, YXZ, YZX, XYZ, XZY, ZYZ, ZXZ, YXY, YZY, XYX, XZX, ZYXEx, ZXYEx, YXZEx, YZXEx, XYZEx, XZYEx, ZYZEx,
        ZXZEx, YXYEx, YZYEx, XYXEx, XZXEx,
    ]
};
const ORDERINGS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

one_column! {
    f32: |w| f32::from_bits(w.x), |v| UVec4::new(v.to_bits(), 0, 0, 0);
    i32: |w| w.x as i32, |v| UVec4::new(v as u32, 0, 0, 0);
    u32: |w| w.x, |v| UVec4::new(v, 0, 0, 0);
    isize: |w| w.x as i32 as isize, |v| UVec4::new(v as u32, 0, 0, 0);
    usize: |w| w.x as usize, |v| UVec4::new(v as u32, 0, 0, 0);
    bool: |w| w.x & 1 == 1, |v| UVec4::new(truth(v), 0, 0, 0);
    Ordering: |w| ORDERINGS[w.x as usize % 3], |v| UVec4::new(v as i32 as u32, 0, 0, 0);
    EulerRot: |w| ORDERS[w.x as usize % 24], |v| UVec4::new(v as u32, 0, 0, 0);
    Vec2: |w| floats(w).xy(), |v| bits(Vec4::new(v.x, v.y, 0.0, 0.0));
    Vec3: |w| floats(w).xyz(), |v| bits(v.extend(0.0));
    Vec3A: |w| Vec3A::from_vec4(floats(w)), |v| bits(v.extend(0.0));
    Vec4: |w| floats(w), |v| bits(v);
    Quat: |w| Quat::from_vec4(floats(w)), |v| bits(Vec4::new(v.x, v.y, v.z, v.w));
    IVec2: |w| w.xy().as_ivec2(), |v| UVec4::new(v.x as u32, v.y as u32, 0, 0);
    IVec3: |w| w.xyz().as_ivec3(), |v| v.as_uvec3().extend(0);
    IVec4: |w| w.as_ivec4(), |v| v.as_uvec4();
    UVec2: |w| w.xy(), |v| UVec4::new(v.x, v.y, 0, 0);
    UVec3: |w| w.xyz(), |v| v.extend(0);
    UVec4: |w| w, |v| v;
    BVec2: |w| BVec2::new(w.x & 1 == 1, w.y & 1 == 1), |v| UVec4::new(truth(v.x), truth(v.y), 0, 0);
    BVec3: |w| BVec3::new(w.x & 1 == 1, w.y & 1 == 1, w.z & 1 == 1),
        |v| UVec4::new(truth(v.x), truth(v.y), truth(v.z), 0);
    BVec3A: |w| BVec3A::new(w.x & 1 == 1, w.y & 1 == 1, w.z & 1 == 1), |v| UVec3::from(v).extend(0) * TRUE;
    BVec4: |w| BVec4::new(w.x & 1 == 1, w.y & 1 == 1, w.z & 1 == 1, w.w & 1 == 1), |v| UVec4::from(v) * TRUE;
    BVec4A: |w| BVec4A::new(w.x & 1 == 1, w.y & 1 == 1, w.z & 1 == 1, w.w & 1 == 1), |v| UVec4::from(v) * TRUE;
}

/// The first column of a small value.
#[shader]
fn column<T: Outcome>(value: T) -> UVec4 {
    value.write()[0]
}

#[shader]
fn part<T: Argument>(column: UVec4) -> T {
    T::read([column; 4])
}

macro_rules! columns {
    ($($ty:ty: $($index:literal)*, |$value:ident| $write:expr;)*) => {$(
        #[shader]
        impl Argument for $ty {
            fn read(words: Words) -> Self {
                Self::from_cols($(part(words[$index])),*)
            }
        }

        #[shader]
        impl Outcome for $ty {
            fn write(self) -> Words {
                let $value = self;
                $write
            }
        }
    )*};
}

columns! {
    Mat2: 0 1, |m| (m.x_axis, m.y_axis).write();
    Mat3: 0 1 2, |m| (m.x_axis, m.y_axis, m.z_axis).write();
    Mat3A: 0 1 2, |m| (m.x_axis, m.y_axis, m.z_axis).write();
    Mat4: 0 1 2 3, |m| [bits(m.x_axis), bits(m.y_axis), bits(m.z_axis), bits(m.w_axis)];
    Affine2: 0 1 2, |t| (t.matrix2.x_axis, t.matrix2.y_axis, t.translation).write();
    Affine3: 0 1 2 3, |t| [column(t.x_axis), column(t.y_axis), column(t.z_axis), column(t.translation)];
    Affine3A: 0 1 2 3, |t| [column(t.x_axis), column(t.y_axis), column(t.z_axis), column(t.translation)];
}

#[shader]
impl<A: Outcome, B: Outcome> Outcome for (A, B) {
    fn write(self) -> Words {
        [column(self.0), column(self.1), UVec4::ZERO, UVec4::ZERO]
    }
}

#[shader]
impl<A: Outcome, B: Outcome, C: Outcome> Outcome for (A, B, C) {
    fn write(self) -> Words {
        [column(self.0), column(self.1), column(self.2), UVec4::ZERO]
    }
}

#[shader]
impl<T: Outcome> Outcome for Option<T> {
    fn write(self) -> Words {
        match self {
            Some(value) => value.write(),
            // No result is this in every word.
            None => [UVec4::splat(0x4e6f_6e65); 4],
        }
    }
}

macro_rules! arrays {
    ($($lane:ty = $zero:expr),*) => {$(
        #[shader]
        impl<const N: usize> Argument for [$lane; N] {
            fn read(words: Words) -> Self {
                let mut array = [$zero; N];
                for index in 0..N {
                    array[index] = part(UVec4::splat(words[index / 4][index % 4]));
                }
                array
            }
        }

        #[shader]
        impl<const N: usize> Outcome for [$lane; N] {
            fn write(self) -> Words {
                let mut words = [UVec4::ZERO; 4];
                for index in 0..N {
                    words[index / 4][index % 4] = column(self[index]).x;
                }
                words
            }
        }
    )*};
}
arrays!(f32 = 0.0, i32 = 0, u32 = 0, bool = false);

#[shader]
impl<const N: usize, const M: usize> Argument for [[f32; N]; M] {
    fn read(words: Words) -> Self {
        let mut columns = [[0.0; N]; M];
        for index in 0..M {
            columns[index] = part(words[index]);
        }
        columns
    }
}

#[shader]
impl<const N: usize, const M: usize> Outcome for [[f32; N]; M] {
    fn write(self) -> Words {
        let mut words = [UVec4::ZERO; 4];
        for index in 0..M {
            words[index] = column(self[index]);
        }
        words
    }
}
