//! An impl that could be given a closure still knows the types that it is given instead.

trait Sdf {
    const DIM: u32 = 3;
    fn eval(&self, p: f32) -> f32;
    fn take(self) -> f32
    where
        Self: Sized,
    {
        self.eval(1.5)
    }
    fn bump(&mut self) {}
    fn make() -> u32
    where
        Self: Sized,
    {
        1
    }
}

impl<F: Fn(f32) -> f32> Sdf for F {
    fn eval(&self, p: f32) -> f32 {
        self(p)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Ball(f32);

#[derive(Clone, Copy, Default, PartialEq)]
struct Cube(f32);

impl Sdf for Ball {
    const DIM: u32 = 2;
    fn eval(&self, p: f32) -> f32 {
        p.abs() - self.0
    }
    fn bump(&mut self) {
        self.0 += 1.0
    }
    fn make() -> u32 {
        7
    }
}

impl Sdf for Cube {
    fn eval(&self, p: f32) -> f32 {
        p * self.0
    }
    fn bump(&mut self) {
        self.0 += 2.0
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Union<A, B>(A, B);

impl<A: Sdf, B: Sdf> Sdf for Union<A, B> {
    const DIM: u32 = A::DIM * 3 + B::DIM;
    fn eval(&self, p: f32) -> f32 {
        self.0.eval(p) * 0.5 + self.1.eval(p) + A::DIM as f32
    }
    fn bump(&mut self) {
        self.0.bump();
        self.1.bump();
        self.1.bump()
    }
    fn make() -> u32 {
        A::make() * 2 + B::make()
    }
}

impl<A: Sdf, B: Sdf, C: Sdf> std::ops::BitOr<C> for Union<A, B> {
    type Output = Union<Self, C>;
    fn bitor(self, c: C) -> Self::Output {
        Union(self, c)
    }
}

fn fixed(v: f32) -> u32 {
    (v * 8.0 + 5000.0) as u32
}

mod deep {
    use super::*;

    pub fn run(x: In) -> u32 {
        let (b, c) = (Ball(x.a.x), Cube(x.a.y));
        let s = Union(
            Union(Union(Union(Union(Union(Union(Union(Union(Union(Union(b, c), b), c), b), c), b), c), b), c), b),
            c,
        );
        s.eval(x.a.z).floor() as u32 / 16
    }
}

mod deep_closures {
    use super::*;

    pub fn run(x: In) -> u32 {
        let k = x.a.w;
        let (b, c) = (|p: f32| p + k, |p: f32| p - k);
        let s = Union(
            Union(Union(Union(Union(Union(Union(Union(Union(Union(Union(b, c), b), c), b), c), b), c), b), c), b),
            c,
        );
        s.eval(x.a.z).floor() as u32 / 16
    }
}

mod instances {
    use super::*;

    pub fn run(x: In) -> u32 {
        let (b, c) = (Ball(x.a.x), Cube(x.a.y));
        fixed(Union(b, c).eval(1.0))
            ^ fixed(Union(c, b).eval(1.0)) * 3
            ^ fixed(Union(c, c).eval(2.0)) * 5
            ^ <Union<Ball, Cube>>::make() * 7
            ^ <Union<Cube, Ball>>::make() * 11
    }
}

mod mutate {
    use super::*;

    pub fn run(x: In) -> u32 {
        let mut s = [Union(Ball(x.a.x), Union(Cube(x.a.y), Ball(1.0))); 3];
        s[x.u.x as usize % 3].bump();
        fixed(s[1].eval(2.0))
    }
}

mod deref {
    use super::*;

    struct Wrapper(Union<Ball, Cube>, f32);

    impl std::ops::Deref for Wrapper {
        type Target = Union<Ball, Cube>;
        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }

    pub fn run(x: In) -> u32 {
        let w = Wrapper(Union(Ball(x.a.x), Cube(x.a.y)), 2.0);
        fixed(w.eval(1.0))
    }
}

mod deref_by_value {
    use super::*;

    #[derive(Clone, Copy)]
    struct Holder<A>(f32, A);

    impl<A: Sdf> Sdf for Holder<A> {
        fn eval(&self, p: f32) -> f32 {
            p
        }
        fn take(self) -> f32 {
            self.0 + self.1.take()
        }
    }

    struct Wrapper(f32, f32, Holder<Ball>);

    impl std::ops::Deref for Wrapper {
        type Target = Holder<Ball>;
        fn deref(&self) -> &Self::Target {
            &self.2
        }
    }

    pub fn run(x: In) -> u32 {
        let w = Wrapper(2.0, 3.0, Holder(x.a.y, Ball(x.a.x)));
        fixed(w.take())
    }
}

mod own_deref {
    use super::*;

    struct Holder<A>(f32, A);

    impl<A> std::ops::Deref for Holder<A> {
        type Target = A;
        fn deref(&self) -> &A {
            &self.1
        }
    }

    impl<A: Sdf> Sdf for Holder<A> {
        fn eval(&self, p: f32) -> f32 {
            (**self).eval(p) + self.0
        }
    }

    pub fn run(x: In) -> u32 {
        fixed(Holder(x.a.y, Holder(1.0, Ball(x.a.x))).eval(1.0))
    }
}

mod either {
    use super::*;

    enum Either<A, B> {
        L(A),
        R { b: B },
        N,
    }

    impl<A: Sdf, B: Sdf> Sdf for Either<A, B> {
        fn eval(&self, p: f32) -> f32 {
            match self {
                Self::L(a) => a.eval(p),
                Either::R { b } => b.eval(p),
                Self::N => unreachable!(),
            }
        }
    }

    pub fn run(x: In) -> u32 {
        let e = if x.u.x > 5 { Either::L(Ball(x.a.x)) } else { Either::R { b: Cube(x.a.y) } };
        fixed(e.eval(2.0))
    }
}

mod either_imported {
    use super::*;

    enum Either<A, B> {
        L(A),
        R { b: B },
        N,
    }
    use Either::*;

    impl<A: Sdf, B: Sdf> Sdf for Either<A, B> {
        fn eval(&self, p: f32) -> f32 {
            match self {
                L(a) => a.eval(p),
                R { b } => b.eval(p),
                N => 0.0,
            }
        }
    }

    pub fn run(x: In) -> u32 {
        let e = if x.u.x > 5 { L(Ball(x.a.x)) } else { R { b: Cube(x.a.y) } };
        fixed(e.eval(2.0))
    }
}

mod operators_closures {
    use super::*;

    pub fn run(x: In) -> u32 {
        let k = x.a.x;
        fixed((Union(|p: f32| p + k, Ball(1.0)) | Cube(x.a.y)).eval(1.0))
    }
}

mod operand_closure {
    use super::*;

    pub fn run(x: In) -> u32 {
        let k = x.a.x;
        let c = |p: f32| p + k;
        fixed((Union(Cube(k), Ball(1.0)) | c).eval(1.0))
    }
}

mod clone_own {
    use super::*;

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

    fn dup<T: Clone>(t: T) -> (T, T) {
        (t.clone(), t)
    }

    fn g(i: impl Iterator<Item = u32> + Clone) -> u32 {
        let (a, b) = dup(i);
        a.sum::<u32>() * 100 + b.sum::<u32>()
    }

    pub fn run(x: In) -> u32 {
        g(Halving(x.u.x & 7)) + g(0..x.u.y & 7) + g((0..x.u.y & 7).map(|v| v + 1)) + g([1, 2].into_iter())
    }
}

mod map_pointer {
    use super::*;

    struct W<I> {
        i: I,
    }

    fn d(v: u32) -> u32 {
        v * 2
    }

    pub fn run(x: In) -> u32 {
        let w: W<std::iter::Map<std::ops::Range<u32>, fn(u32) -> u32>> =
            W { i: (0..x.u.x & 7).map(d as fn(u32) -> u32) };
        w.i.sum()
    }
}

mod slice_expect {
    use super::*;

    struct W<T>(T);

    fn id<T>(t: T) -> T {
        t
    }

    pub fn run(x: In) -> u32 {
        let a = [x.u.x, 2].map(|v| v / 2);
        let w: W<&[u32]> = W(&a);
        let v: &[u32] = id(&a);
        let q: W<Option<&[u32]>> = W(Some(&a));
        let r = &a;
        let z: W<(&[u32], u32)> = W((r, 1));
        w.0[0] + v[1] + q.0.unwrap()[0] + z.0.0.len() as u32
    }
}

mod mutate_var {
    use super::*;

    fn set<T>(a: &mut T, b: T) {
        *a = b
    }

    pub fn run(x: In) -> u32 {
        let mut a = [x.u.x, 2].map(|v| v / 2);
        set(&mut a, [1, 2]);
        let r = &mut a;
        set(r, [x.u.y, 5]);
        let mut it = (0..9u32).map(|v| v + 1);
        let mut n = 0;
        let mut c = || {
            n += 1;
            n
        };
        let w = Union(&mut it, &mut c);
        w.0.next();
        (w.1)();
        r[0] ^ it.next().unwrap() ^ c()
    }
}

mod opaque {
    use super::*;

    fn pair<S: Sdf + Copy>(s: S) -> impl Sdf {
        Union(s, s)
    }

    fn g<S: Sdf + Copy>(s: S) -> f32 {
        pair(s).eval(1.0)
    }

    fn h(s: impl Sdf + Copy) -> f32 {
        g(Union(s, s))
    }

    impl<A: Sdf + Copy, B: Sdf> Union<A, B> {
        fn left(&self) -> impl Sdf + use<A, B> {
            self.0
        }
    }

    fn k<S: Sdf + Copy>(s: S) -> f32 {
        Union(s, s).left().eval(1.0)
    }

    pub fn run(x: In) -> u32 {
        fixed(h(Ball(x.a.x)) + k(Cube(x.a.y)))
    }
}

pub fn run(x: In) -> Out {
    let x = In { u: x.u % 1000, ..x };
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            deep::run(x)
                ^ deref::run(x).rotate_left(5)
                ^ either_imported::run(x).rotate_left(10)
                ^ map_pointer::run(x).rotate_left(15),
            deep_closures::run(x)
                ^ deref_by_value::run(x).rotate_left(5)
                ^ operators_closures::run(x).rotate_left(10)
                ^ slice_expect::run(x).rotate_left(15),
            instances::run(x)
                ^ own_deref::run(x).rotate_left(5)
                ^ operand_closure::run(x).rotate_left(10)
                ^ mutate_var::run(x).rotate_left(15),
            mutate::run(x)
                ^ either::run(x).rotate_left(5)
                ^ clone_own::run(x).rotate_left(10)
                ^ opaque::run(x).rotate_left(15),
        ),
    }
}
