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
        fixed(doubled(Ball(x.a.x)))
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
        h(Ball(1.0))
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
        w.foo()
    }
}

pub fn run(x: In) -> Out {
    Out {
        f: Vec4::ZERO,
        u: uvec4(other_trait::run(x), passes_named::run(x), contested::run(x), bounded_by_copy::run(x)),
    }
}
