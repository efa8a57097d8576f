//! A reference goes through `Deref` also where the type that is expected of it has a `_` or holds a closure.

use core::ops::{Deref, DerefMut};
use shades_tests::Trace;

#[derive(Clone, Copy)]
struct Light {
    level: u32,
}

struct Filter<F: Fn(u32) -> u32> {
    level: u32,
    apply: F,
}

/// Its own `level` is what a missed `Deref` would read.
struct Boosted<T> {
    level: u32,
    inner: T,
}

impl<T> Deref for Boosted<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.inner
    }
}

impl<T> DerefMut for Boosted<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.inner
    }
}

struct Named<'a, F: Fn(u32) -> u32> {
    filter: &'a Filter<F>,
}

struct Unnamed<'a, F: Fn(u32) -> u32>(&'a Filter<F>);

fn applied<F: Fn(u32) -> u32>(pair: (&Light, F)) -> u32 {
    pair.1(pair.0.level)
}

fn paired<F: Fn(u32) -> u32>(light: &Boosted<Light>, apply: F) -> (&Light, F) {
    (light, apply)
}

fn with_steps(light: &Boosted<Light>) -> (&Light, impl Iterator<Item = u32>) {
    (light, 0..2)
}

fn filtered<F: Fn(u32) -> u32>(filter: &Filter<F>) -> u32 {
    (filter.apply)(filter.level)
}

fn raise<F: Fn(u32) -> u32>(filter: &mut Filter<F>) {
    filter.level ^= 64;
}

fn inner<F: Fn(u32) -> u32>(boosted: &Boosted<Filter<F>>, is_early: bool) -> &Filter<F> {
    if is_early {
        return boosted;
    }
    boosted
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (light, halve) = (Boosted { level: 1, inner: Light { level: x.u.x } }, |level: u32| level / 2);
    let pair: (&Light, _) = (&light, 1_u32);
    let all: [&Light; _] = [&light, &light];
    let maybe: Option<(&Light, _)> = (x.u.y > 9).then_some((&light, halve));
    a.all([pair.0.level, all[0].level, all[1].level, maybe.unwrap_or((&light, halve)).0.level, light.level]);
    b.all([applied((&light, halve)), paired(&light, halve).0.level, with_steps(&light).0.level]);
    let repeated: [&Light; 2] = [&light; 2];
    let (left, _): (&Light, _) = (
        'found: {
            if x.u.y > 9 {
                break 'found &light;
            }
            &light.inner
        },
        halve,
    );
    b.all([repeated[1].level, left.level]);

    let mut boosted = Boosted { level: 2, inner: Filter { level: x.u.z, apply: halve } };
    raise(&mut boosted);
    let filter: &Filter<_> = &boosted;
    c.all([filtered(&boosted), inner(&boosted, x.u.w > 7).level, filter.level]);
    d.all([Named { filter: &boosted }.filter.level, Unnamed(&boosted).0.level]);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
