//! Impls and bounds of every shape, where closures have the trait too.

mod warped {
    use super::*;

    trait Field {
        fn at(&self, p: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Field for F {
        fn at(&self, p: f32) -> f32 {
            self(p)
        }
    }

    struct Warp<A, F>(A, F);

    impl<A: Field, F: Fn(f32) -> f32> Field for Warp<A, F> {
        fn at(&self, p: f32) -> f32 {
            self.0.at((self.1)(p))
        }
    }

    struct Lent<'a, A>(&'a A);

    impl<A: Field> Field for Lent<'_, A> {
        fn at(&self, p: f32) -> f32 {
            self.0.at(p) + 1.0
        }
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        let warped = Warp(
            {
                let by = k * 2.0;
                move |p: f32| p + by
            },
            |p| p * k,
        );
        Warp(Lent(&warped), |p| p + 3.0).at(1.0) as u32
    }
}

mod implied_outlives {
    use super::*;

    trait Sdf {
        fn eval(&self, p: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Sdf for F {
        fn eval(&self, p: f32) -> f32 {
            self(p)
        }
    }

    #[derive(Clone, Copy)]
    struct Ball(f32);

    impl Sdf for Ball {
        fn eval(&self, p: f32) -> f32 {
            p - self.0
        }
    }

    struct Wrapper<A: 'static>(A);

    impl<A: Sdf> Sdf for Wrapper<A> {
        fn eval(&self, p: f32) -> f32 {
            self.0.eval(p)
        }
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        (Wrapper(Ball(k)).eval(9.0)) as u32
    }
}

mod elided_argument {
    use super::*;

    trait Field<P> {
        fn go(&self, p: P) -> u32;
    }

    impl<P, F: Fn(P) -> u32> Field<P> for F {
        fn go(&self, p: P) -> u32 {
            self(p)
        }
    }

    struct Ball;

    impl Field<&u32> for Ball {
        fn go(&self, p: &u32) -> u32 {
            *p
        }
    }

    pub fn run(x: In) -> u32 {
        Ball.go(&x.u.x)
    }
}

mod hidden_lifetime {
    use super::*;

    #[derive(Clone, Copy)]
    struct Ray<'a>(&'a f32);

    trait Field {
        fn go(&self) -> f32;
    }

    impl<F: Fn(Ray) -> f32> Field for F {
        fn go(&self) -> f32 {
            self(Ray(&1.0))
        }
    }

    struct Ball(f32);

    impl Field for Ball {
        fn go(&self) -> f32 {
            self.0
        }
    }

    fn use_it(t: impl Field) -> f32 {
        t.go()
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        (use_it(|r: Ray| *r.0) + use_it(Ball(k))) as u32
    }
}

mod strict_in_body {
    use super::*;

    trait Sdf {
        fn eval(&self, p: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Sdf for F {
        fn eval(&self, p: f32) -> f32 {
            self(p)
        }
    }

    #[derive(Clone, Copy)]
    struct Ball(f32);

    impl Sdf for Ball {
        fn eval(&self, p: f32) -> f32 {
            p - self.0
        }
    }

    fn g<S: Sdf + Copy>(s: S) -> f32 {
        struct Local<A>(A);
        impl<A: Sdf + Copy> Sdf for Local<A> {
            fn eval(&self, p: f32) -> f32 {
                self.0.eval(p)
            }
        }
        Local(s).eval(9.0)
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        (g(Ball(k))) as u32
    }
}

mod strict_in_macro {
    use super::*;

    trait Sdf {
        fn eval(&self, p: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Sdf for F {
        fn eval(&self, p: f32) -> f32 {
            self(p)
        }
    }

    #[derive(Clone, Copy)]
    struct Ball(f32);

    impl Sdf for Ball {
        fn eval(&self, p: f32) -> f32 {
            p - self.0
        }
    }

    macro_rules! combinator {
        ($n:ident) => {
            struct $n<A>(A);
            impl<A: Sdf + Copy> Sdf for $n<A> {
                fn eval(&self, p: f32) -> f32 {
                    self.0.eval(p)
                }
            }
        };
    }
    combinator!(Local);
    fn g<S: Sdf + Copy>(s: S) -> f32 {
        Local(s).eval(9.0)
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        (g(Ball(k))) as u32
    }
}

mod opaque_renamed {
    use super::*;

    trait Sdf {
        fn eval(&self, p: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Sdf for F {
        fn eval(&self, p: f32) -> f32 {
            self(p)
        }
    }

    #[derive(Clone, Copy)]
    struct Ball(f32);

    impl Sdf for Ball {
        fn eval(&self, p: f32) -> f32 {
            p - self.0
        }
    }

    #[derive(Clone, Copy)]
    struct Wrapper<A>(A);

    impl<A: Sdf> Sdf for Wrapper<A> {
        fn eval(&self, p: f32) -> f32 {
            self.0.eval(p) + 1.0
        }
    }

    fn wrap<S: Sdf>(s: S) -> impl Sdf {
        Wrapper(s)
    }

    mod combinator {
        use super::{Sdf, wrap as w};
        pub(super) fn g<S: Sdf>(s: S) -> f32 {
            w(s).eval(9.0)
        }
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        (combinator::g(Ball(k))) as u32
    }
}

mod supertrait_in_where {
    use super::*;

    trait Base {
        fn b(&self) -> f32 {
            1.0
        }
    }

    impl<F: Fn(f32) -> f32> Base for F {}

    impl Base for Ball {}

    impl<A> Base for Wrapper<A> {}

    trait Sdf
    where
        Self: Base,
    {
        fn eval(&self, p: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Sdf for F {
        fn eval(&self, p: f32) -> f32 {
            self(p)
        }
    }

    #[derive(Clone, Copy)]
    struct Ball(f32);

    impl Sdf for Ball {
        fn eval(&self, p: f32) -> f32 {
            p - self.0
        }
    }

    #[derive(Clone, Copy)]
    struct Wrapper<A>(A);

    impl<A: Sdf> Sdf for Wrapper<A> {
        fn eval(&self, p: f32) -> f32 {
            self.0.eval(p) + self.b()
        }
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        (Wrapper(Ball(k)).eval(9.0)) as u32
    }
}

mod self_by_default {
    use super::*;

    trait Field<P = Self> {
        fn go(&self, p: P) -> f32;
    }

    impl<F: Fn(f32) -> f32> Field<f32> for F {
        fn go(&self, p: f32) -> f32 {
            self(p)
        }
    }

    struct Ball;

    impl Field for Ball {
        fn go(&self, _: Ball) -> f32 {
            1.0
        }
    }

    struct Wrapper<A>(A);

    impl<A: Field> Field for Wrapper<A> {
        fn go(&self, p: Self) -> f32 {
            self.0.go(p.0)
        }
    }

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        (Wrapper(Ball).go(Wrapper(Ball)) + k) as u32
    }
}

mod imported_variant {
    use super::*;

    enum Light<A> {
        Lit(A),
        Dark,
    }
    use Light::*;

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        let r: f32 = {
            match if k > 1.0 { Lit(|| k) } else { Dark } {
                Lit(c) => c(),
                Dark => 0.0,
            }
        };
        (r + 500.0) as u32
    }
}

mod generator {
    use super::*;

    struct Holder<T>(T);

    pub fn run(x: In) -> u32 {
        let k = (x.u.x & 7) as f32;
        let r: f32 = {
            let mut n = 0.0;
            Holder(std::iter::from_fn(|| {
                n += k;
                Some(n)
            }))
            .0
            .take(3)
            .sum()
        };
        (r + 500.0) as u32
    }
}

pub fn run(x: In) -> Out {
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            warped::run(x) ^ strict_in_body::run(x).rotate_left(8) ^ self_by_default::run(x).rotate_left(16),
            implied_outlives::run(x)
                ^ strict_in_macro::run(x).rotate_left(8)
                ^ imported_variant::run(x).rotate_left(16),
            elided_argument::run(x) ^ opaque_renamed::run(x).rotate_left(8) ^ generator::run(x).rotate_left(16),
            hidden_lifetime::run(x) ^ supertrait_in_where::run(x).rotate_left(8),
        ),
    }
}
