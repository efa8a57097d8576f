//! A binary search looks at the same elements as on the CPU, also where they are not in order.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let all = [1, 3, 3, x.u.x % 12, 7, 9, 11];
    let (part, wanted) = (&all[x.u.y as usize % 8..], x.u.z % 12);
    let by_order = part.binary_search_by(|element| a.note(*element).cmp(&wanted));
    let by_key = part.binary_search_by_key(&(wanted / 2), |element| b.note(*element) / 2);
    let point = part.partition_point(|element| c.note(*element) < wanted);
    for found in [by_order, by_key, part.binary_search(&wanted), Ok(point)] {
        d.note(found.unwrap_or_else(|gap| gap + 100) as u32);
    }
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
