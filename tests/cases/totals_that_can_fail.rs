//! Sums, products and collections of `Option` and `Result` stop at the first failure.

/// Asks for more after the end, which gets past a failure.
struct Three([u32; 3]);

impl FromIterator<u32> for Three {
    fn from_iter<I: IntoIterator<Item = u32>>(items: I) -> Self {
        let mut items = items.into_iter();
        Self([(); 3].map(|()| items.next().unwrap_or(9)))
    }
}

fn checked(value: u32) -> Result<u32, i32> {
    if value % 5 == 0 { Err(value as i32 - 20) } else { Ok(value) }
}

pub fn run(x: In) -> Out {
    let lanes = (x.u % 16).to_array();
    let (mut summed, mut collected) = (0, 0);
    let sum: Option<u32> = lanes.iter().inspect(|_| summed += 1).map(|lane| lane.checked_sub(1)).sum();
    let product = lanes.into_iter().map(checked).product::<Result<u32, _>>();
    let all: Result<(), i32> = lanes.iter().map(|&lane| checked(lane).map(|_| ())).collect();
    let three: Result<Three, i32> = lanes.into_iter().inspect(|_| collected += 1).map(checked).collect();
    let moved: Option<Vec2> = [x.a, x.b].iter().map(|it| (it.w > -6.0).then_some(it.xy())).sum();
    Out {
        f: moved.unwrap_or(Vec2::ONE).extend(all.err().unwrap_or(1) as f32).extend(match three {
            Ok(Three([a, b, c])) => (a + b * 16 + c * 256) as f32,
            Err(error) => error as f32,
        }),
        u: uvec4(sum.unwrap_or(99), summed, product.unwrap_or_else(|error| error as u32), collected),
    }
}
