//! An array becomes a slice inside a constructor, because of the type that is expected of the whole.

struct Tagged<T> {
    tag: u32,
    value: T,
}

struct Boxed<T>(T);

fn total(values: Option<&[u32]>) -> u32 {
    values.map_or(1, |values| values.iter().sum())
}

fn either<'a>(is_short: bool, short: &'a [u32; 2], long: &'a [u32; 4]) -> Result<&'a [u32], u32> {
    if is_short { Ok(short) } else { Ok(long) }
}

pub fn run(x: In) -> Out {
    let (long, short) = ((x.u % 100).to_array(), [x.u.x % 7, 3]);
    let some: Option<&[u32]> = Some(&long);
    let tagged: Tagged<&[u32]> = Tagged { tag: 2, value: &short };
    let boxed: Boxed<Option<&[u32]>> = Boxed(Some(&long));
    let chosen = either(x.u.y % 2 == 1, &short, &long).map_or(0, |values| values[1] + values.len() as u32);
    Out { f: x.a, u: uvec4(total(some) + total(Some(&short)), tagged.tag + tagged.value[0], total(boxed.0), chosen) }
}
