//! With a NaN, the negation of a comparison is not the opposite comparison, however it is spelt.

use shades_tests::Trace;

fn spoilt(value: f32, bits: u32) -> f32 {
    f32::from_bits(if bits % 3 == 0 { 0x7fc0_0000 } else { value.to_bits() })
}

fn is_outside(value: f32, low: f32, high: f32) -> bool {
    if value >= low && value <= high { false } else { true }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (p, q, r) = (spoilt(x.a.x, x.u.x), spoilt(x.a.y, x.u.y), spoilt(x.a.z, x.u.z));
    a.test(!(p < q));
    a.test(!(p < q && q <= r));
    a.test(!(p > q || !(q >= r)));
    a.test((p < q) == false);
    a.test(is_outside(p, q, r));

    if p < q {
    } else {
        b.note(1);
    }
    let mut steps = 0;
    while p + steps as f32 <= 3.0 {
        steps += 1;
        if steps == x.u.w % 4 {
            break;
        }
    }
    b.note(steps);
    b.test([p, q].iter().all(|v| *v < r));
    b.test(!(-1.0..q).contains(&p));
    b.test(!matches!(p, 0.0..=4.0));

    c.test((p, q) <= (r, p));
    c.test(!([p, q] > [q, r]));
    c.note((!vec3(p, q, r).cmplt(x.b.xyz())).bitmask());
    d.test(!vec2(p, q).cmpge(x.b.xy()).any());
    Out { f: vec3(p, q, r).step(vec3(q, r, x.b.x)).extend(p.step(r)), u: uvec4(a.0, b.0, c.0, d.0) }
}
