//! Rust makes a `&` of a `&mut` wherever it expects one, and nothing is then written through it.

use core::array::IntoIter;
use shades_tests::Trace;

struct Bag([u32; 2]);

impl IntoIterator for &Bag {
    type Item = u32;
    type IntoIter = IntoIter<u32, 2>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl IntoIterator for &mut Bag {
    type Item = u32;
    type IntoIter = IntoIter<u32, 2>;

    fn into_iter(self) -> Self::IntoIter {
        self.0[0] ^= 1;
        self.0.into_iter()
    }
}

struct Holder<'a> {
    value: &'a u32,
}

fn redirected<'a>(reference: &mut &'a u32) -> u32 {
    *reference = &77;
    **reference
}

fn narrowed(value: &mut u32) -> &u32 {
    value
}

fn flipped(values: &mut [u32], index: usize) -> Option<&u32> {
    let value = values.get_mut(index)?;
    *value = !*value;
    Some(value)
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (mut value, mut lanes) = (x.u.x, x.u.to_array());
    let mut declared: &u32 = &mut value;
    a.note(redirected(&mut declared));
    let mut returned = narrowed(&mut value);
    a.note(redirected(&mut returned));
    let mut cast = &mut value as &u32;
    a.note(redirected(&mut cast));
    let mut holder = Holder { value: &mut value };
    a.note(redirected(&mut holder.value));
    let in_closure = |mut given: &u32| redirected(&mut given);
    a.all([in_closure(&mut value), value]);

    let lent = &mut value;
    let chosen = if x.a.x > 0.0 { &x.u.y } else { lent };
    b.note(*chosen);
    b.maybe(flipped(&mut lanes, x.u.z as usize % 5).copied());

    let all: &[u32] = &mut lanes;
    for mut element in all {
        c.note(redirected(&mut element));
    }
    c.all(lanes);

    let mut bag = Bag([x.u.z, x.u.w]);
    let shared: &Bag = &mut bag;
    for item in shared {
        d.note(item);
    }
    d.all(bag.0);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
