//! Sums, products and extremes of vectors, tuples and the user's own types.

use core::cmp::{self, Ordering, Reverse};
use core::iter::{Product, Sum};
use shades_tests::Trace;

#[derive(Clone, Copy)]
struct Tally(u32, u32);

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Tally(0, 0), |total, item| Tally(total.0.wrapping_add(item.0), total.1 + 1))
    }
}

impl<'a> Product<&'a u32> for Tally {
    fn product<I>(items: I) -> Self
    where
        I: Iterator<Item = &'a u32>,
    {
        Tally(items.fold(1_u32, |total, item| total.wrapping_mul(item | 1)), 0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Sky,
    Solid(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Backwards(u32);

impl Ord for Backwards {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl PartialOrd for Backwards {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn total<T: Copy + Sum>(items: &[T]) -> T {
    items.iter().copied().sum()
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (values, floats) = (x.u.to_array(), x.a.to_array());
    let sum = total(&values.map(|v| Tally(v, 0)));
    a.all([sum.0, sum.1, values.iter().product::<Tally>().0, total(&values.map(|v| v % 9))]);

    let layer = |v: u32| if v % 3 == 0 { Layer::Sky } else { Layer::Solid(v % 4) };
    b.maybe(values.into_iter().min_by_key(|v| (v % 2, v % 3 == 0)));
    b.maybe(values.into_iter().max_by_key(|&v| layer(v)));
    b.maybe(values.into_iter().max_by_key(|&v| Backwards(v % 5)));
    b.maybe(values.into_iter().min_by_key(|&v| Reverse(v % 5)));
    b.maybe(values.into_iter().map(Backwards).min().map(|least| least.0));

    c.note(cmp::min((values[0] % 2, values[1]), (values[2] % 2, values[3])).1);
    c.test(cmp::max(x.a.x > 0.0, x.a.y > 0.0));
    c.test(cmp::max(layer(x.u.x), layer(x.u.y)) == Layer::Sky);
    c.all([cmp::min(x.u.x, 7), cmp::min_by_key(x.u.x, x.u.y, |v| v % 3), cmp::max_by_key(x.u.x, x.u.y, |v| v % 3)]);

    let nearest = floats.iter().enumerate().min_by(|p, q| p.1.abs().total_cmp(&q.1.abs()));
    let farthest = floats.iter().enumerate().max_by(|p, q| p.1.partial_cmp(q.1).unwrap_or(Ordering::Equal));
    d.maybe(nearest.zip(farthest).map(|(near, far)| (near.0 * 4 + far.0) as u32));

    let scaled: Vec4 = [x.a, x.b].iter().product();
    let turned: Quat = floats
        .into_iter()
        .map(|angle| Quat::from_rotation_y(angle / 4.0))
        .chain([Quat::from_rotation_x(0.5)])
        .product();
    let sheared: Mat2 = [Mat2::from_cols(x.a.xy(), x.a.zw()), Mat2::from_cols(x.b.xy(), x.b.zw())].iter().product();
    let least =
        cmp::min_by(x.a.x, x.b.x, f32::total_cmp) + cmp::max_by(x.a.y, x.b.y, |p, q| p.abs().total_cmp(&q.abs()));
    Out { f: scaled + Vec4::from(turned) + Vec4::from(sheared.to_cols_array()) + least, u: uvec4(a.0, b.0, c.0, d.0) }
}
