//! Units, empty structs and arrays, and enums with one variant, wherever a value can stand.

use shades_tests::Trace;

use core::marker::PhantomData;

#[derive(Clone, Copy, Default, PartialEq)]
struct Marker;

#[derive(Clone, Copy, PartialEq)]
struct Tagged<T> {
    before: (),
    value: u32,
    unit: PhantomData<T>,
    none: [Vec3; 0],
    markers: [Marker; 3],
}

#[derive(Clone, Copy, PartialEq)]
enum Only {
    One,
}

impl Marker {
    fn touch(&mut self, trace: &mut Trace) -> Self {
        trace.note(1);
        *self
    }
}

fn pass<T>(value: T, trace: &mut Trace) -> T {
    trace.note(2);
    value
}

fn total<const N: usize>(values: [u32; N]) -> u32 {
    let mut total = N as u32;
    for index in 0..N {
        total ^= values[index];
    }
    total
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut tagged =
        Tagged::<Vec2> { before: pass((), &mut a), value: x.u.x, unit: PhantomData, none: [], markers: [Marker; 3] };
    let copy = pass(tagged, &mut a);
    tagged.markers[a.note(x.u.y % 3) as usize] = Marker.touch(&mut a);
    for marker in &mut tagged.markers {
        marker.touch(&mut b);
    }
    b.test(copy == tagged && Marker == Marker::default() && () == ());
    b.note(tagged.none.iter().count() as u32);
    let maybe = if x.a.x > 0.0 { Some(Marker) } else { None };
    c.test(pass(maybe, &mut b).is_some());
    c.test(pass(Only::One, &mut b) == Only::One);
    c.note(Only::One as u32);
    let ((), nested) = if x.a.y > 0.0 { ((), ((), [(); 2])) } else { (pass((), &mut d), ((), [(), ()])) };
    d.all([total([]), total([x.u.z]), nested.1.len() as u32]);
    d.maybe([0_u32; 0].first().copied());
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
