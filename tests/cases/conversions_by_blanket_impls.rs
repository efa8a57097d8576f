//! std's `T` from `T`, and its `TryFrom` through `From`.

use core::convert::Infallible;
use core::ops::Deref;

#[derive(Clone, Copy)]
struct Id(u32);

impl From<u32> for Id {
    fn from(bits: u32) -> Self {
        Self(bits ^ 5)
    }
}

struct Even(u32);

impl TryFrom<u32> for Even {
    type Error = ();

    fn try_from(number: u32) -> Result<Self, ()> {
        if number & 1 == 0 { Ok(Self(number)) } else { Err(()) }
    }
}

struct Tagged(u32, Even);

impl Deref for Tagged {
    type Target = Even;

    fn deref(&self) -> &Even {
        &self.1
    }
}

struct Counter(u32);

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self(0)
    }
}

impl Iterator for Counter {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 += 1;
        Some(self.0)
    }
}

fn convert<T>(value: impl Into<T>) -> T {
    value.into()
}

fn same<T>(value: T) -> T {
    convert::<T>(T::from(value))
}

fn checked<A: TryInto<B>, B>(value: A, otherwise: B) -> B {
    value.try_into().unwrap_or(otherwise)
}

fn certain<A: Into<B>, B>(value: A) -> Result<B, Infallible> {
    let converted = B::try_from(value)?;
    Ok(converted)
}

pub fn run(x: In) -> Out {
    let mut lanes = x.u.to_array();
    *same(&mut lanes[0]) ^= same((Id(x.u.y), true)).0.0 ^ same([Id(3); 2])[1].0;
    <&mut [u32]>::from(&mut lanes)[1] ^= <&[u32]>::from(&[x.u.x, 1, 2]).len() as u32;
    let tagged = Tagged(1, Even(x.u.z));
    lanes[2] ^= <&Even>::from(&tagged).0.wrapping_mul(3) ^ tagged.0;

    let mut counter = Counter(x.u.w % 9).map(|count| count * 2);
    counter.next();
    counter = counter.into();
    lanes[3] ^= counter.next().unwrap_or(0);

    let Ok(id) = Id::try_from(x.u.x);
    let Ok(flag) = certain::<bool, u32>(x.i.x > 0);
    let checks = uvec4(
        id.0 ^ flag,
        checked(x.u.y, Id(0)).0 ^ checked(x.u.y, Even(1)).0.rotate_left(1),
        checked(x.i.z, 7_u32),
        checked(x.u.w, 7_u32) ^ checked(x.i.xy(), UVec2::ONE).y,
    );
    Out { f: checked((x.a.xyz(), x.b.w), Vec4::ZERO), u: UVec4::from(lanes) ^ checks.wrapping_mul(UVec4::splat(31)) }
}
