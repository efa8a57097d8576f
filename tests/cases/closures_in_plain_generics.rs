//! Closures, functions and adaptors go to type parameters whose bounds do not show them.

mod closure_in_struct {
    use super::*;

    struct Wrapper<F> {
        a: F,
    }

    pub fn run(x: In) -> u32 {
        let w = Wrapper { a: |p: u32| p / 2 };
        (w.a)(x.u.x)
    }
}

mod unannotated {
    use super::*;

    struct Wrapper<F> {
        a: F,
    }

    pub fn run(x: In) -> u32 {
        let k = x.u.y;
        let w = Wrapper { a: |p| p ^ k };
        let a = |p| p ^ k;
        let v = Wrapper { a };
        (w.a)(x.u.x) + (v.a)(3u32)
    }
}

mod item_in_struct {
    use super::*;

    struct Wrapper<F>(F);

    fn g(p: u32) -> u32 {
        p / 2
    }

    fn h(p: &u32, q: &mut u32) -> u32 {
        *q += 1;
        p / 2
    }

    fn hr(f: impl Fn(&u32, &mut u32) -> u32) -> u32 {
        let mut a = 1;
        f(&8, &mut a) + a
    }

    pub fn run(x: In) -> u32 {
        let w = Wrapper(g);
        (w.0)(x.u.x) + hr(Wrapper(h).0)
    }
}

mod twice {
    use super::*;

    fn twice<T: Copy>(t: T) -> (T, T) {
        (t, t)
    }

    pub fn run(x: In) -> u32 {
        let mut n = x.u.x;
        let c = move || {
            n = n.wrapping_add(1);
            n
        };
        let (mut a, mut b) = twice(c);
        a();
        a() ^ b().wrapping_mul(3)
    }
}

mod handed_back {
    use super::*;

    fn id<T>(t: T) -> T {
        t
    }

    fn via(f: impl Fn(u32) -> u32) -> u32 {
        id(&f)(1) + id(f)(2)
    }

    pub fn run(x: In) -> u32 {
        let k = x.u.y & 7;
        let s: u32 = id((0..k).map(|v| v * 2)).rev().sum();
        let it = (0..k).filter(|v| v % 2 == 0);
        s + via(|v| v + k)
            + id(it).count() as u32
            + id((1u32, |v: u32| v + k)).1(2)
            + id(Some(|v: u32| v + k)).unwrap()(2)
    }
}

mod methods {
    use super::*;

    struct Wrapper<F> {
        a: F,
    }

    enum Either<A, B> {
        L(A),
        R { b: B },
    }

    impl<F> Wrapper<F> {
        fn new(a: F) -> Self {
            Self { a }
        }
        fn with<G>(self, g: G) -> Wrapper<(F, G)> {
            Wrapper { a: (self.a, g) }
        }
        fn get(&self) -> &F {
            &self.a
        }
    }

    pub fn run(x: In) -> u32 {
        let k = x.u.y;
        let w = Wrapper::new(|p: u32| p ^ k).with(|| k);
        let e = if k > 3 { Either::L(|p: u32| p ^ 5) } else { Either::R { b: || k } };
        (w.get().0)(x.u.x)
            ^ (w.a.1)()
            ^ match e {
                Either::L(f) => f(k),
                Either::R { b } => b(),
            }
    }
}

mod coerced_to_pointers {
    use super::*;

    struct T<F> {
        f: F,
    }

    fn pick<T>(c: bool, a: T, b: T) -> T {
        if c { a } else { b }
    }

    fn g(v: &Vec4) -> f32 {
        v.x
    }

    fn h(v: &Vec4) -> f32 {
        v.y
    }

    fn first(v: &Vec4) -> &f32 {
        &v.x
    }

    pub fn run(x: In) -> u32 {
        let t: T<fn(&Vec4) -> f32> = T { f: g };
        let u: T<fn(&Vec4) -> f32> = T { f: |v| v.z };
        let w: T<fn(&Vec4) -> &f32> = T { f: first };
        ((t.f)(&x.a)
            + (u.f)(&x.a)
            + (w.f)(&x.a)
            + pick::<fn(&Vec4) -> f32>(x.u.x > 3, g, h)(&x.b)
            + pick(x.u.x > 3, g as fn(&Vec4) -> f32, |v| v.w)(&x.b)
            + 100.0) as u32
    }
}

mod flow {
    use super::*;

    pub fn run(x: In) -> u32 {
        let c: std::ops::ControlFlow<_, u32> = std::ops::ControlFlow::Break(|| x.u.x);
        match c {
            std::ops::ControlFlow::Break(f) => f(),
            _ => 1,
        }
    }
}

mod result {
    use super::*;

    pub fn run(x: In) -> u32 {
        let c = if x.u.x > 2 { Ok(|| x.u.x) } else { Err(|| 3u32) };
        match c {
            Ok(f) => f(),
            Err(g) => g(),
        }
    }
}

pub fn run(x: In) -> Out {
    let x = In { u: x.u % 1000, ..x };
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            closure_in_struct::run(x) ^ handed_back::run(x).rotate_left(5) ^ result::run(x).rotate_left(10),
            unannotated::run(x) ^ methods::run(x).rotate_left(5),
            item_in_struct::run(x) ^ coerced_to_pointers::run(x).rotate_left(5),
            twice::run(x) ^ flow::run(x).rotate_left(5),
        ),
    }
}
