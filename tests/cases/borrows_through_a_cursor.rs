//! What is borrowed through a reference stays as it is when that reference moves on.

struct Band<'a> {
    values: &'a [u32],
    weights: [u32; 2],
    key: u32,
}

struct Link<'a> {
    band: Band<'a>,
    next: usize,
}

impl<'a> Link<'a> {
    fn band(&self) -> &Band<'a> {
        &self.band
    }

    fn keyed(&self, factor: u32) -> u32 {
        self.band.key * factor
    }
}

fn digest(band: &Band) -> u32 {
    band.values.iter().chain(&band.weights).fold(band.key, |digest, value| digest.wrapping_mul(31).wrapping_add(*value))
}

fn walked(links: &[Link; 2], first: usize) -> u32 {
    let (mut link, mut total) = (&links[first], 0_u32);
    for _ in 0..3 {
        let (by_method, by_borrow, Link { band: by_pattern, .. }) = (link.band(), &link.band, link);
        link = &links[link.next];
        total = total.wrapping_mul(7) ^ digest(by_method).wrapping_add(digest(by_borrow)).wrapping_add(digest(by_pattern));
    }
    total ^ link.keyed({
        link = &links[link.next];
        100
    }) ^ link.band.key
}

fn peeked(links: &[Link; 2]) -> u32 {
    let mut all = links.iter().peekable();
    let first = &all.peek().unwrap().band;
    all.next();
    all.peek();
    digest(first)
}

fn parts(values: &[u32; 4]) -> u32 {
    let (one, other) = ([&values[..], &values[1..]], [&values[2..], &values[3..]]);
    let (begun, ahead) = ((values.iter(), 1), (values[2..].iter(), 2));
    let (mut rows, mut pair) = (&one, &begun);
    let (tail, items) = (&rows[1..], &pair.0);
    (rows, pair) = (&other, &ahead);
    (tail[0].len() * 1000 + rows[1].len() * 100 + items.len() * 10) as u32 + pair.1
}

fn chosen(links: &[Link; 2], index: usize) -> u32 {
    let mut order = [&links[0], &links[1]];
    let link = &*order[index];
    order.reverse();
    link.band.key * 10 + order[index].band.key
}

/// glam's `Index` is a call, for which Rust borrows the vector before it runs the index.
fn lane(first: &UVec4, second: &UVec4, index: usize) -> u32 {
    let mut vector = first;
    let lane = vector[{
        vector = second;
        index
    }];
    lane ^ vector.w
}

pub fn run(x: In) -> Out {
    let (values, index) = (x.u.to_array(), x.u.z as usize % 2);
    let links = [
        Link { band: Band { values: &values, weights: [1, 2], key: 3 }, next: 1 },
        Link { band: Band { values: &values[2..], weights: [4, 5], key: 6 }, next: 0 },
    ];
    Out { f: Vec4::ZERO, u: uvec4(walked(&links, index), peeked(&links) ^ chosen(&links, index), parts(&values), lane(&x.u, &!x.u, index)) }
}
