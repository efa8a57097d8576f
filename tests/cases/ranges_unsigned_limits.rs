//! `rev` and `step_by` in every order, on unsigned ranges that touch 0 and `MAX`.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (short, step) = (x.u.x % 7, (x.u.y % 4 + 1) as usize);
    let top = u32::MAX - short;
    a.all(top..=u32::MAX);
    a.all((top..=u32::MAX).rev());
    a.all((0..=short).rev());
    a.all((0..short).rev());
    a.all(short..3);
    b.all((top..=u32::MAX).step_by(step));
    b.all((top..u32::MAX).step_by(3));
    b.all((top..=u32::MAX).rev().step_by(step));
    b.all((0..short).step_by(2).rev());
    b.all((1..short).rev().step_by(step).rev());
    c.all((0..=u32::MAX).step_by(1 << 30));
    c.all((0..=u32::MAX).rev().step_by(0x7fff_ffff));
    c.all((0..u32::MAX).step_by(0xffff_fffe));
    c.all((x.u.z..=x.u.w).take(3));
    c.all((x.u.z..=x.u.w).rev().take(3));
    d.all((x.u.z..x.u.w).step_by(1 << 29).step_by(2));
    d.all((0..=u32::MAX).skip(0xffff_fffd));
    d.all((0..=u32::MAX).rev().skip(0xffff_fffe));
    d.all((short..).step_by(step).take(2));
    d.all((5..=short).rev().skip(1));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
