//! A table's function reads the table, and a list of functions may be empty.

type Step = fn(u32) -> u32;

struct Tool {
    key: u32,
    act: Step,
    after: &'static [Step],
}

static TOOLS: [Tool; 3] = [
    Tool { key: b'a' as u32, act: |value| value + TOOLS[1].key, after: &[] },
    Tool { key: 'é' as u32, act: doubled, after: &[doubled, |value| value + 1] },
    Tool { key: (b'z' - b'a') as u32, act: |value| (TOOLS[0].act)(value) * 3, after: &[] },
];

fn doubled(value: u32) -> u32 {
    value * 2
}

pub fn run(x: In) -> Out {
    let (tool, start) = (&TOOLS[x.u.x as usize % 3], x.u.y % 9);
    let chosen: &[Step] = if x.u.z % 2 == 0 { &[] } else { &[doubled] };
    let through = |steps: &[Step]| steps.iter().fold(start, |value, step| step(value));
    Out { f: x.a, u: uvec4(tool.key, (tool.act)(start), through(tool.after), through(chosen)) }
}
