//! Fields, methods, indices and arguments reached through the user's `Deref`.

use core::ops::{Deref, DerefMut};
use shades_tests::Trace;

struct Unit(Vec3);

impl Deref for Unit {
    type Target = Vec3;

    fn deref(&self) -> &Vec3 {
        &self.0
    }
}

struct Counted<T> {
    writes: u32,
    inner: T,
}

impl<T> Deref for Counted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.inner
    }
}

impl<T> DerefMut for Counted<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.writes += 1;
        &mut self.inner
    }
}

struct List {
    items: [u32; 4],
    len: usize,
}

impl Deref for List {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.items[..self.len]
    }
}

fn first(values: &[u32]) -> Option<u32> {
    values.first().copied()
}

fn inside(counted: &Counted<Unit>) -> &Vec3 {
    counted
}

struct Aim<'a> {
    along: &'a Vec3,
}

fn height(v: &Vec3) -> f32 {
    v.y
}

pub fn run(x: In) -> Out {
    let [mut a, mut b] = [Trace(0); 2];
    let unit = Counted { writes: 0, inner: Unit(x.a.xyz()) };
    let plain: &Vec3 = &unit;
    let f = vec4(
        unit.x + unit[2] + (*plain * 2.0).y + (*inside(&unit) - *Aim { along: &unit.inner }.along * 3.0).x,
        unit.dot(x.b.xyz()) + unit.zyx().x,
        height(&unit),
        (**unit * 2.0).z + unit.max_element(),
    );

    let mut trace = Counted { writes: 0, inner: Trace(1) };
    trace.note(x.u.x);
    trace.0 ^= 5;
    let seen = trace.0;
    let Trace(bits) = *trace;
    let mut option = Counted { writes: 0, inner: (x.a.x > 0.0).then_some(x.u.y) };
    a.test(option.is_some());
    a.maybe(option.take());
    *option = Some(seen ^ bits);
    a.maybe(option.map(|v| v / 2));

    let list = List { items: x.u.to_array(), len: (x.u.z % 4) as usize + 1 };
    b.all(list.iter().copied());
    b.all([list[0], list.len() as u32, list[1..].len() as u32]);
    b.maybe(first(&list));
    Out { f, u: uvec4(a.0, b.0, trace.writes, option.writes) }
}
