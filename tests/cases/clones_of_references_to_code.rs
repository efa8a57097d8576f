//! The clone of a reference to an adaptor or closure clones nothing that those hold.

struct Halving(u32);
impl Clone for Halving {
    fn clone(&self) -> Self {
        Halving(self.0 / 2)
    }
}

impl Iterator for Halving {
    type Item = u32;
    fn next(&mut self) -> Option<u32> {
        if self.0 > 0 {
            self.0 -= 1;
            Some(self.0)
        } else {
            None
        }
    }
}

fn dup<T: Clone>(t: &T) -> T {
    t.clone()
}

#[allow(suspicious_double_ref_op)]
fn by_method(x: In) -> u32 {
    let it = Halving(x.u.x & 15).take(20);
    let r = (&&it).clone();
    r.clone().sum()
}

fn generic(x: In) -> u32 {
    let it = Halving(x.u.x & 15).take(20);
    let r = dup(&&it);
    dup(r).sum()
}

fn option(x: In) -> u32 {
    let it = Halving(x.u.x & 15).take(20);
    let r = Some(&it).clone().unwrap();
    let t = (&it, 1u32).clone().0;
    r.clone().sum::<u32>() + t.clone().sum::<u32>() * 100
}

fn owned_option(x: In) -> u32 {
    let it = Some(Halving(x.u.x & 15).take(20));
    it.clone().unwrap().sum::<u32>() + dup(&it).unwrap().sum::<u32>() * 100
}

#[derive(Clone)]
struct Both<'a> {
    a: &'a std::iter::Take<Halving>,
    b: std::iter::Take<Halving>,
}

fn field(x: In) -> u32 {
    let it = Halving(x.u.x & 15).take(20);
    let h = Both { a: &it, b: Halving(x.u.y & 15).take(20) };
    let g = h.clone();
    g.a.clone().sum::<u32>() + g.b.sum::<u32>() * 100
}

#[derive(Clone, Copy)]
struct Copied {
    a: fn(u32) -> u32,
}

#[derive(Clone)]
struct Table {
    a: [fn(u32) -> u32; 2],
    o: Option<fn(u32) -> u32>,
}

fn halved(v: u32) -> u32 {
    v / 2
}

fn pointers(x: In) -> u32 {
    let h = Copied { a: halved }.clone();
    let g = Table { a: [halved, |v| v / 3], o: if x.u.y > 3 { Some(halved) } else { None } }.clone();
    (h.a)(x.u.x) ^ g.a[x.u.y as usize % 2](x.u.x) ^ g.o.map_or(0, |f| f(9))
}

fn of_closure(x: In) -> u32 {
    let c = Halving(x.u.x & 15);
    let k = move || c.0;
    let r = dup(&&k);
    r()
}

pub fn run(x: In) -> Out {
    Out {
        f: vec4(by_method(x) as f32, generic(x) as f32, of_closure(x) as f32, 0.0),
        u: uvec4(option(x), owned_option(x), field(x), pointers(x)),
    }
}
