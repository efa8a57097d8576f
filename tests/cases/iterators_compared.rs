//! Iterators that are compared item by item.

fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    flags.iter().fold(0, |all, &flag| all * 2 + flag as u32)
}

pub fn run(x: In) -> Out {
    let (lanes, cut) = ((x.u % 2).to_array(), x.i.x as usize % 4);
    let (front, back) = (lanes[..2].iter(), lanes[cut..].iter());
    let floats = [x.a.x.round() / 4.0, if x.u.w % 4 == 0 { f32::NAN } else { x.a.y }].map(f32::floor);
    let others = [x.b.x / 4.0, x.b.y].map(f32::floor);
    let order = floats.into_iter().partial_cmp(others).map_or(7, |order| order as i32);
    Out {
        f: vec4(front.clone().cmp(back.clone()) as i32 as f32, order as f32, 0.0, 0.0),
        u: uvec4(
            bits([front.clone().eq(back.clone()), lanes.iter().ne(lanes.iter().rev()), (0..cut).eq(0..2)]),
            bits([front.clone().lt(back.clone()), front.ge(back)]),
            bits([floats.iter().le(&others), floats.iter().gt(&others)]),
            bits([lanes.iter().is_sorted_by_key(|lane| 1 - lane), (1..4).is_sorted_by_key(|step| x.u.x % step)]),
        ),
    }
}
