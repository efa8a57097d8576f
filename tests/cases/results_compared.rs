//! `Result` is compared and cloned by its payloads' own impls, also inside other types.

#[derive(Clone, Copy)]
struct Parity(u32);

impl PartialEq for Parity {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 2 == other.0 % 2
    }
}

#[derive(Clone, PartialEq)]
struct Outcome(Result<i32, Parity>);

fn signed(number: i32) -> Result<i32, u32> {
    if number >= 0 { Ok(number % 3) } else { Err(number as u32 % 3) }
}

pub fn run(input: In) -> Out {
    let (a, b) = (signed(input.i.x), signed(input.i.y));
    let order = (a < b) as u32 | ((a >= b) as u32) << 1 | ((a != b) as u32) << 2;
    let (first, second) = (Outcome(a.map_err(Parity)), Outcome(b.map_err(Parity)));
    let sum = [a, b].iter().cloned().map(|result| result.unwrap_or(7)).sum::<i32>();
    Out { f: Vec4::ZERO, u: UVec4::new(order, (first.clone() == second) as u32, sum as u32, 0) }
}
