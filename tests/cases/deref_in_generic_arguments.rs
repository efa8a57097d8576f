//! The type that is expected of a call or range fixes its generic argument, and a reference goes through `Deref` to that.

use core::ops::{Deref, DerefMut, Range, RangeInclusive, RangeTo};
use core::{array, convert, iter, mem, slice};
use shades_tests::Trace;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Light(u32);

/// Its own first field is what a missed `Deref` would read, and its last what a needless `DerefMut` would.
struct Lamp(u32, Light, Light);

impl Deref for Lamp {
    type Target = Light;
    fn deref(&self) -> &Light {
        &self.1
    }
}

impl DerefMut for Lamp {
    fn deref_mut(&mut self) -> &mut Light {
        &mut self.2
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut lamp = Lamp(x.u.x, Light(x.u.y), Light(x.u.z));
    let repeated: [&Light; 2] = array::repeat(&lamp);
    let mut once: iter::Once<&Light> = iter::once(&lamp);
    let same: &Light = convert::identity(&lamp);
    let (only, sized): (&[Light], &[Light; 1]) = (slice::from_ref(&lamp), array::from_ref(&lamp));
    a.all([lamp.0, repeated[1].0, once.next().unwrap().0, same.0, only[0].0, sized[0].0]);
    a.note(iter::repeat::<&Light>(&lamp).next().unwrap().0);

    let (to, between): (RangeTo<&Light>, Range<&Light>) = (..&lamp, &lamp..&lamp);
    let closed: RangeInclusive<&Light> = RangeInclusive::new(&lamp, &lamp);
    b.all([to.end.0, between.start.0, between.end.0, closed.start().0, closed.end().0]);

    let (mut held, mut all) = (&Light(2), [&Light(3); 2]);
    c.note(mem::replace(&mut held, &lamp).0);
    all.fill(&lamp);
    let failed: Result<u32, &Light> = None.ok_or(&lamp);
    c.all([held.0, all[1].0, failed.err().unwrap().0, None::<&Light>.get_or_insert(&lamp).0]);
    c.note([Light(x.u.y)].contains(&lamp) as u32);
    c.note((0..1_u32).scan::<&Light, _, _>(&lamp, |light, _| Some(light.0)).sum::<u32>());

    let beside: (&Light, _) = (&mut lamp, || 1_u32);
    d.note(beside.0.0);
    d.note(x.u.w.checked_sub(9).map(|_| &Light(4)).unwrap_or(&mut lamp).0);
    let lent: &mut [Light] = slice::from_mut(&mut lamp);
    lent[0].0 ^= 1;
    d.note(lamp.2.0);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
