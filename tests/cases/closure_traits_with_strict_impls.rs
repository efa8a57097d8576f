//! Generic code keeps asking for shader types where an impl or a callee needs them.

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

fn fixed(v: f32) -> u32 {
    (v * 8.0 + 5000.0) as u32
}

mod other_trait {
    use super::*;

    trait Named {
        fn id(&self) -> u32;
    }

    impl<T> Named for Union<T, T> {
        fn id(&self) -> u32 {
            3
        }
    }

    fn g<S: Sdf + Copy>(s: S) -> u32 {
        Union(s, s).id()
    }

    fn pair<S: Sdf + Copy>(s: S) -> Union<S, S> {
        Union(s, s)
    }

    fn h<S: Sdf + Copy>(s: S) -> u32 {
        pair(s).id()
    }

    pub fn run(x: In) -> u32 {
        g(Ball(x.a.x)) + h(Ball(1.0))
    }
}

mod bounded_by_copy {
    use super::*;

    struct Doubled<A>(A);

    impl<A: Sdf + Copy> Sdf for Doubled<A> {
        fn eval(&self, p: f32) -> f32 {
            Union(self.0, self.0).eval(p)
        }
    }

    fn doubled<S: Sdf + Copy>(shape: S) -> f32 {
        Doubled(shape).eval(1.0)
    }

    pub fn run(x: In) -> u32 {
        fixed(doubled(Ball(x.a.x)) + Cube(x.a.y).take())
    }
}

mod passes_named {
    use super::*;

    trait Named {
        fn id(&self) -> u32;
    }

    impl<T> Named for Union<T, T> {
        fn id(&self) -> u32 {
            3
        }
    }

    fn name(n: &impl Named) -> u32 {
        n.id()
    }

    fn h<S: Sdf + Copy>(s: S) -> u32 {
        name(&Union(s, s))
    }

    pub fn run(x: In) -> u32 {
        h(Ball(x.a.y))
    }
}

mod contested {
    use super::*;

    struct W<F>(F);

    trait Foo {
        fn foo(&self) -> u32;
    }

    impl<F> Foo for W<F> {
        fn foo(&self) -> u32 {
            1
        }
    }

    impl W<fn() -> u32> {
        fn foo(&self) -> u32 {
            2
        }
    }

    fn g() -> u32 {
        3
    }

    pub fn run(x: In) -> u32 {
        let w: W<fn() -> u32> = W(g);
        w.foo() + 4 * Foo::foo(&w) + (x.u.x & 16)
    }
}

mod options {
    use super::*;

    struct Holder<A> {
        a: Option<A>,
        b: A,
        all: [A; 3],
    }

    impl<A: Sdf + Copy> Sdf for Holder<A> {
        fn eval(&self, p: f32) -> f32 {
            let mut best = &self.b;
            for s in &self.all {
                if s.eval(p) < best.eval(p) {
                    best = s;
                }
            }
            let c = [self.b; 2];
            let d = self.a.unwrap_or(self.b);
            let mut m = None;
            if p > 0.0 {
                m = Some(self.b)
            }
            best.eval(p)
                + c[(p as usize) % 2].eval(p)
                + d.eval(p)
                + self.all[p.abs() as usize % 3].eval(p)
                + m.map_or(0.0, |s| s.eval(p))
                + self.all.first().unwrap().eval(p)
                + self.all.iter().copied().last().unwrap().eval(p)
                + self.all.map(|s| s.eval(p))[1]
        }
        fn bump(&mut self) {
            std::mem::swap(&mut self.b, &mut self.all[1]);
            self.all.reverse();
            if self.b.eval(1.0) > 0.0 { self.a = None } else { self.a = Some(self.b) }
        }
    }

    pub fn run(x: In) -> u32 {
        let mut v = Holder { a: Some(Ball(x.a.x)), b: Ball(x.a.y), all: [Ball(x.a.z), Ball(x.a.w), Ball(x.b.x)] };
        v.bump();
        fixed(v.eval(x.b.y))
    }
}

mod fill {
    use super::*;

    struct Holder<A> {
        a: Option<A>,
        b: A,
        all: [A; 3],
    }

    impl<A: Sdf + Copy> Sdf for Holder<A> {
        fn eval(&self, p: f32) -> f32 {
            self.all[2].eval(p) + self.a.map_or(0.0, |s| s.eval(p))
        }
        fn bump(&mut self) {
            self.all = [self.b; 3];
            self.all.fill(self.b);
            let t = self.a.take();
            self.b = t.unwrap();
            self.a.replace(self.b);
            self.all.rotate_left(1);
            let q: A = self.b;
            let mut z;
            z = q;
            z.bump();
            self.a = Some(z);
        }
    }

    pub fn run(x: In) -> u32 {
        let mut v = Holder { a: Some(Ball(x.a.x)), b: Ball(x.a.y), all: [Ball(x.a.z), Ball(x.a.w), Ball(x.b.x)] };
        v.bump();
        fixed(v.eval(x.b.y))
    }
}

mod imported_ctor {
    use super::*;

    enum Either<A, B> {
        L(A),
        R { b: B },
        N,
    }
    use Either::*;

    struct Holder<A>(A);

    impl<A: Sdf + Copy> Sdf for Holder<A> {
        fn eval(&self, p: f32) -> f32 {
            match if p > 0.0 { L(self.0) } else { R { b: 1.0f32 } } {
                Either::L(a) => a.eval(p),
                _ => 0.0,
            }
        }
    }

    pub fn run(x: In) -> u32 {
        fixed(Holder(Ball(x.a.x)).eval(x.a.y))
    }
}

pub fn run(x: In) -> Out {
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            other_trait::run(x) ^ options::run(x).rotate_left(5),
            bounded_by_copy::run(x) ^ fill::run(x).rotate_left(5),
            passes_named::run(x) ^ imported_ctor::run(x).rotate_left(5),
            contested::run(x),
        ),
    }
}
