//! A derived impl calls a hand-written one only for the current variant, and only until a field has decided.

use core::cmp::Ordering;

/// Its impls panic for an empty slice, as in the field of another variant.
#[derive(Eq)]
struct Head<'a>(&'a [u32]);

impl Head<'_> {
    fn first(&self) -> u32 {
        let [first, ..] = self.0 else { unreachable!() };
        *first
    }
}

impl PartialEq for Head<'_> {
    fn eq(&self, other: &Self) -> bool {
        let ([own, ..], [other, ..]) = (self.0, other.0) else { unreachable!() };
        own == other
    }
}

impl PartialOrd for Head<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Head<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.0.is_empty() || other.0.is_empty() {
            unreachable!()
        }
        self.first().cmp(&other.first())
    }
}

struct Unfinished;

impl Clone for Unfinished {
    fn clone(&self) -> Self {
        todo!()
    }
}

impl PartialEq for Unfinished {
    fn eq(&self, _: &Self) -> bool {
        todo!()
    }
}

#[derive(Clone, PartialEq)]
enum Shape {
    Circle(u32),
    Mesh(Unfinished),
}

fn shape(radius: u32) -> Shape {
    if radius < 2 { Shape::Circle(radius) } else { Shape::Mesh(Unfinished) }
}

pub fn run(x: In) -> Out {
    let (values, len) = ([x.u.x % 3, x.u.y % 3], x.u.z as usize % 2);
    let (some, other) = ((len == 1).then_some(Head(&values[..len])), (x.u.w % 2 == 1).then_some(Head(&values[1..])));
    let (keyed, fixed) = ((len, Head(&values[..len])), (1, Head(&values[1..])));
    let (one, two) = ([Head(&values[..len])], [Head(&values), Head(&values)]);
    let tests = [
        some < other,
        some == other,
        keyed == fixed,
        keyed >= fixed,
        keyed.cmp(&fixed).is_lt(),
        one[..] == two[..2 - len],
        shape(x.u.x % 2).clone() == shape(x.u.y % 2),
    ];
    Out { f: Vec4::ZERO, u: UVec4::splat(tests.into_iter().fold(1, |bits, holds| bits << 1 | holds as u32)) }
}
