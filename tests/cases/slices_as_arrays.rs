//! Arrays that are taken out of slices.

pub fn run(x: In) -> Out {
    let all = [x.a.x, x.a.y, x.a.z, x.a.w, x.b.x];
    let part = &all[x.u.x as usize % 6..];
    let [a, b]: [f32; 2] = all[1..3].try_into().unwrap();
    let exact = <&[f32; 3]>::try_from(part).map_or(-1.0, |three| Vec3::from_array(*three).z);
    let rises = part.array_windows().map::<f32, _>(|[a, b]| (b - a).max(0.0)).sum::<f32>();
    let first = part.first_chunk::<2>().map_or::<f32, _>(0.5, |[a, b]| a - b);
    let last = part.last_chunk().map_or(0.25, |three| Vec3::from_array(*three).dot(vec3(1.0, 2.0, 4.0)));
    let head = part.split_first_chunk::<2>().map_or(1.0, |(head, rest)| head[1] + rest.len() as f32);
    let tail = part.split_last_chunk::<2>().map_or(2.0, |(rest, tail)| tail[0] + rest.iter().sum::<f32>());
    let viewed: &[u32; 4] = x.u.as_ref();
    Out {
        f: vec4(a * b + exact, rises, first + last * 16.0, head + tail * 16.0),
        u: uvec4(viewed[x.u.y as usize % 4], part.first_chunk::<0>().is_some() as u32, 0, 0),
    }
}
