//! Coercions that only the expected type brings about.

#[derive(Clone, Copy)]
struct Curve {
    ease: fn(u32) -> u32,
    after: Option<fn(u32) -> u32>,
}

enum Source<'a> {
    Table(&'a [u32]),
    Named { values: &'a [u32] },
}

struct Holder([u32; 3]);

impl Holder {
    fn array(&self) -> &[u32; 3] {
        &self.0
    }

    fn slice(&self, is_there: bool) -> Option<&[u32]> {
        if !is_there {
            return None;
        }
        Some(self.array())
    }

    fn halves(&self) -> (&[u32], &[u32]) {
        (&self.0, &self.0[1..])
    }
}

fn doubled(value: u32) -> u32 {
    value * 2
}

fn first(source: Source) -> u32 {
    let (Source::Table(values) | Source::Named { values }) = source;
    values[0] + values.len() as u32
}

fn lengths(rows: [&[u32]; 2], more: &Option<&[u32]>) -> u32 {
    (rows[0].len() + rows[1].len() * 10 + more.map_or(0, <[u32]>::len)) as u32
}

fn bump(values: Option<&mut [u32]>) {
    if let Some(values) = values {
        values[0] += values.len() as u32;
    }
}

fn read(value: Option<&u32>) -> u32 {
    value.copied().unwrap_or(0)
}

pub fn run(x: In) -> Out {
    let (mut values, holder) = ((x.u % 100).to_array(), Holder([x.u.x % 9, 2, 3]));
    let curve = Curve { ease: doubled, after: Some(|value| value + 1) };
    let other = Curve { after: Some(doubled), ..curve };
    let eased = curve.after.map_or(0, |after| after((curve.ease)(values[0]))) + other.after.unwrap()(5);
    bump(Some(&mut values));
    let mut count = 3;
    let shared = read(Some(&mut count));
    let repeated: [&[u32]; 2] = [&values; 2];
    let rows = lengths([&values, &holder.0], &None) + lengths(repeated, &holder.slice(x.u.y % 2 == 1));
    let sources = first(Source::Table(&values)) + first(Source::Named { values: holder.array() });
    let picked: &[u32] = match x.u.z % 3 {
        0 => &values,
        1 => holder.array(),
        _ => &[],
    };
    let maybe: Option<&[u32]> = (x.u.w > 3).then_some(&[1, 2, 3]);
    let shared = shared + Iterator::count(IntoIterator::into_iter(maybe.unwrap_or(&[7]))) as u32;
    let (whole, rest) = holder.halves();
    let optional: Option<fn(u32) -> u32> = (x.u.z > 3).then_some(doubled);
    let eased = optional.map_or(eased, |ease| ease(eased));
    Out { f: x.a, u: uvec4(eased + shared, rows, sources, (picked.len() + whole.len() * 10 + rest.len() * 100) as u32) }
}
