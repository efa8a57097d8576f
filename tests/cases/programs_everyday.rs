//! Code as people write it: a scene behind references, parsers over slices, and iterators that functions return.

use core::ops::{Add, Mul};
use shades_tests::Trace;

#[derive(Clone, Copy, PartialEq)]
enum Material {
    Diffuse(Vec3),
    Mirror,
    Glass { ior: f32 },
}
#[derive(Clone, Copy)]
struct Sphere {
    centre: Vec3,
    radius: f32,
    material: Material,
}
struct Hit<'a> {
    t: f32,
    sphere: &'a Sphere,
}
struct Scene<'a> {
    spheres: &'a [Sphere],
    sky: &'a Vec3,
}
const SPHERES: [Sphere; 3] = [
    Sphere { centre: vec3(0.0, 0.0, 5.0), radius: 3.0, material: Material::Mirror },
    Sphere { centre: vec3(2.0, 1.0, -4.0), radius: 2.5, material: Material::Diffuse(Vec3::ONE) },
    Sphere { centre: vec3(-4.0, 0.0, 0.0), radius: 2.0, material: Material::Glass { ior: 1.5 } },
];
impl Sphere {
    fn hit(&self, d: Vec3) -> Option<f32> {
        let b = self.centre.dot(d);
        let disc = b * b - self.centre.length_squared() + self.radius * self.radius;
        (disc > 0.013).then(|| b - disc.sqrt()).filter(|t| *t > 0.0)
    }
}
impl<'a> Scene<'a> {
    fn hits(&self, d: Vec3) -> impl Iterator<Item = Hit<'a>> + '_ {
        self.spheres.iter().filter_map(move |sphere| Some(Hit { t: sphere.hit(d)?, sphere }))
    }
    fn nearest(&self, d: Vec3) -> Option<Hit<'a>> {
        self.hits(d).min_by(|a, b| a.t.total_cmp(&b.t))
    }
}
struct Rng(u32);
impl Rng {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(747796405).wrapping_add(1);
        self.0 >> 9
    }
    fn stream(&mut self, n: u32) -> impl Iterator<Item = u32> + '_ {
        (0..n).map(move |_| self.next())
    }
}
struct Cursor<'a> {
    rest: &'a [u32],
}
impl<'a> Cursor<'a> {
    fn take(&mut self, n: usize) -> &'a [u32] {
        let (a, b) = self.rest.split_at(n.min(self.rest.len()));
        self.rest = b;
        a
    }
}
fn skip_one(s: &mut &[u32]) -> u32 {
    let v = s[0];
    *s = &s[1..];
    v
}
struct Writer<'a> {
    out: &'a mut [u32],
    at: usize,
}
impl Writer<'_> {
    fn push(&mut self, v: u32) {
        if let Some(slot) = self.out.get_mut(self.at) {
            *slot = v;
            self.at += 1;
        }
    }
}
enum Source<'a> {
    Table(&'a [u32]),
    Constant(u32),
    Pair(&'a [u32], &'a [u32]),
}
impl Source<'_> {
    fn at(&self, i: usize) -> u32 {
        match self {
            Source::Table(t) | Source::Pair(_, t) if i < t.len() => t[i],
            Source::Table(t) | Source::Pair(t, _) => t[0],
            Source::Constant(c) => *c,
        }
    }
}
fn dot<T: Copy + Add<Output = T> + Mul<Output = T> + Default, const N: usize>(a: [T; N], b: [T; N]) -> T {
    a.iter().zip(b.iter()).map(|(&a, &b)| a * b).fold(T::default(), |s, v| s + v)
}
fn neighbours(p: IVec2) -> impl Iterator<Item = IVec2> {
    (-1..=1).flat_map(move |y| (-1..=1).map(move |x| ivec2(x, y))).filter(|d| *d != IVec2::ZERO).map(move |d| p + d)
}
fn argmax(v: &[f32]) -> usize {
    v.iter().enumerate().fold((0, f32::MIN), |(bi, bv), (i, &x)| if x > bv { (i, x) } else { (bi, bv) }).0
}
fn longest<'a>(rows: &[&'a [u32]]) -> &'a [u32] {
    rows.iter().copied().fold(&[][..], |a, b| if b.len() > a.len() { b } else { a })
}
fn compose(f: impl Fn(u32) -> u32 + Copy, n: u32, v: u32) -> u32 {
    (0..n).fold(v, |v, _| f(v))
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let own = [SPHERES[1], SPHERES[2]];
    let scene = Scene { spheres: if x.a.w > 0.0 { &SPHERES } else { &own }, sky: &Vec3::Y };
    let dir = (x.a.xyz() + 0.01).normalize();
    let colour = match scene.nearest(dir) {
        Some(Hit { t, sphere: Sphere { material: Material::Diffuse(c), .. } }) => *c * t,
        Some(Hit { sphere, .. }) if sphere.material == Material::Mirror => dir,
        Some(_) => Vec3::X,
        None => *scene.sky,
    };
    let mut rng = Rng(x.u.x);
    a.all(rng.stream(3).skip(1));
    a.all(rng.stream(x.u.y % 4).enumerate().map(|(i, v)| v + i as u32));
    let values = x.u.to_array();
    let mut cursor = Cursor { rest: &values };
    while !cursor.rest.is_empty() {
        let part = cursor.take(x.u.z as usize % 3 + 1);
        b.all(part.iter().copied());
    }
    let mut s = &values[..];
    b.all([skip_one(&mut s), skip_one(&mut s), s.len() as u32]);
    let mut out = [0; 3];
    let mut w = Writer { out: &mut out, at: 0 };
    values.iter().filter(|v| **v % 2 == 0).for_each(|&v| w.push(v));
    b.all(out);
    let src = match x.u.w % 3 {
        0 => Source::Table(&values),
        1 => Source::Constant(4),
        _ => Source::Pair(&out, &values[2..]),
    };
    c.all((0..5).map(|i| src.at(i)));
    c.note(dot([1, 2, x.u.x % 5], [3, 4, 5]));
    c.note(neighbours(x.i.xy() % 4).filter(|p| p.cmpge(IVec2::ZERO).all()).count() as u32);
    c.note(argmax(&x.b.to_array()) as u32);
    c.all(longest(&[&values[..x.u.x as usize % 5], &out, &[1, 2]]).iter().copied());
    let mut k = 3;
    k += x.u.x % 2;
    d.note(compose(|v| v.wrapping_mul(k), 3, x.u.y));
    let grid: [[u32; 3]; 2] = core::array::from_fn(|r| core::array::from_fn(|c| values[r + c] % 7));
    d.note(grid.iter().map(|row| row.iter().sum::<u32>()).max().unwrap());
    d.all(values.windows(2).map(|w| w[0].abs_diff(w[1])).rev());
    d.all(values.chunks_exact(2).zip(grid).map(|(p, row)| p[1] ^ row[2]));
    let (mut lo, mut hi) = (None, None::<u32>);
    for v in values {
        lo = Some(lo.map_or(v, |l: u32| l.min(v)));
        hi = hi.max(Some(v));
    }
    d.all([lo, hi].into_iter().flatten());
    let mut hist = [0u32; 4];
    let mut bump = |i: u32| {
        hist[i as usize % 4] += 1;
        hist[0]
    };
    d.all(values.map(&mut bump));
    d.all(hist);
    Out { f: colour.extend(0.0), u: uvec4(a.0, b.0, c.0, d.0) }
}
