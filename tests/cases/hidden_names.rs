//! Items and imports that hide a variable, and imported variants that hide a name from further out.

use shades_tests::Trace;

struct Sphere(u32);

enum Hit {
    Some(u32),
    None,
    Ok(u32, u32),
    Sphere(u32),
}

mod curves {
    pub fn gain(n: u32) -> u32 {
        n * 2
    }
}

fn hit(n: u32, sphere: Sphere) -> u32 {
    use Hit::*;
    let hit = match n {
        0 => Some(7),
        1 => None,
        2 => Ok(n, 3),
        _ => Sphere(sphere.0),
    };
    match hit {
        Some(n) => n,
        None => 1,
        Ok(first, second) => first + second,
        Sphere(radius) => radius,
    }
}

#[allow(unused_variables)]
fn of_parameters(step: u32, max: Option<u32>, n: u32) -> u32 {
    use core::cmp::max;
    fn step(n: u32) -> u32 {
        n + 1
    }
    max([n].map(step)[0], step(1))
}

fn of_blocks(step: u32, gain: u32) -> [u32; 5] {
    let n = step + gain;
    let declared = {
        fn step(n: u32) -> u32 {
            n + 1
        }
        let step = step(n);
        step * 2
    };
    let imported = {
        use curves::gain;
        gain(n)
    };
    let raw = {
        fn r#gain() -> u32 {
            4
        }
        gain()
    };
    [declared, imported, raw, step, gain]
}

pub fn run(x: In) -> Out {
    let (mut a, n) = (Trace(0), x.u.x % 4);
    a.all(of_blocks(n, x.u.y % 9));
    Out { f: Vec4::ZERO, u: uvec4(hit(n, Sphere(x.u.z)), of_parameters(9, None, n), a.0, 0) }
}
