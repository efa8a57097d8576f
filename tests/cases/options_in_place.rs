//! The methods of `Option` that change it.

use shades_tests::Trace;

#[derive(Default)]
struct Tally {
    count: u32,
    last: Option<Vec2>,
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut slots = (x.u % 4).to_array().map(|n| (n > 1).then_some(n));
    let index = (x.i.x & 3) as usize;
    if let Some(n) = slots[index].as_mut() {
        *n += 10;
    }
    a.maybe(slots[0].take());
    a.maybe(slots[index].replace(20));
    *slots[1].get_or_insert(b.note(30)) += 1;
    *slots[2].get_or_insert_with(|| b.note(40)) += 1;
    *slots[3 - index].insert(50) += 1;
    (&mut slots[3]).into_iter().for_each(|n| *n += 100);
    slots.iter_mut().flatten().for_each(|n| *n *= 2);
    slots.into_iter().for_each(|slot| c.maybe(slot));
    let mut tally = (x.a.x > 0.0).then(|| Tally { count: 2, last: Some(x.b.xy()) }).unwrap_or_default();
    while let Some(n) = slots[tally.count as usize % 4].take() {
        tally.count += n / 2;
    }
    let old = core::mem::take(&mut tally);
    d.all([old.count, tally.count, tally.last.is_some() as u32]);
    Out { f: old.last.unwrap_or_default().xyxy(), u: uvec4(a.0, b.0, c.0, d.0) }
}
