//! Combinators of a trait that closures have take those, and stay plain data for other types.

mod sdf {
    use super::*;

    trait Sdf {
        fn eval(&self, p: f32) -> f32;
        fn union<B: Sdf>(self, b: B) -> Union<Self, B>
        where
            Self: Sized,
        {
            Union(self, b)
        }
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
            p.abs() - self.0
        }
    }

    struct Wrapper<A> {
        a: A,
    }

    #[derive(Clone, Copy)]
    struct Union<A, B>(A, B);

    impl<A: Sdf> Sdf for Wrapper<A> {
        fn eval(&self, p: f32) -> f32 {
            self.a.eval(p) + slope(&self.a, p)
        }
    }

    impl<A: Sdf, B> Sdf for Union<A, B>
    where
        B: Sdf,
    {
        fn eval(&self, p: f32) -> f32 {
            self.0.eval(p).min(self.1.eval(p))
        }
    }

    fn slope(s: &impl Sdf, p: f32) -> f32 {
        s.eval(p + 1.0) - s.eval(p)
    }

    fn wrap<S: Sdf + Copy>(s: S, p: f32) -> f32 {
        Wrapper { a: Union(s, s) }.eval(p)
    }
    const SCENE: Union<Ball, Ball> = Union(Ball(1.0), Ball(2.0));

    pub fn run(x: In) -> Out {
        let k = x.a.y;
        let plane = |p: f32| p - k;
        Out {
            f: vec4(
                Wrapper { a: |p: f32| p + k }.eval(x.a.x),
                plane.union(SCENE).union(|p: f32| p * k).eval(x.a.x),
                wrap(plane, x.a.z) + wrap(Ball(k), x.a.z),
                slope(&Union(plane, SCENE), x.a.w),
            ),
            u: UVec4::ZERO,
        }
    }
}

mod ext {
    use super::*;

    trait Sdf {
        fn eval(&self, p: &Vec3) -> f32;
    }

    trait Ext: Sdf + Sized {
        fn scaled(self, by: f32) -> Scaled<Self> {
            Scaled::new(self, by)
        }
        fn twice(&self) -> f32 {
            self.eval(&Vec3::X) * 2.0
        }
    }

    impl<T: Sdf> Ext for T {}

    impl<F> Sdf for F
    where
        F: Fn(&Vec3) -> f32,
    {
        fn eval(&self, p: &Vec3) -> f32 {
            self(p)
        }
    }

    struct Scaled<S: Sdf> {
        s: S,
        by: f32,
    }

    impl<S: Sdf> Scaled<S> {
        fn new(s: S, by: f32) -> Self {
            Self { s, by }
        }
    }

    impl<S: Sdf> Sdf for Scaled<S> {
        fn eval(&self, p: &Vec3) -> f32 {
            self.s.eval(p) * self.by
        }
    }

    impl<A: Sdf, B: Sdf> Sdf for (A, B) {
        fn eval(&self, p: &Vec3) -> f32 {
            self.0.eval(p) + self.1.eval(p)
        }
    }

    impl<A: Sdf, const N: usize> Sdf for [A; N] {
        fn eval(&self, p: &Vec3) -> f32 {
            self.iter().map(|s| s.eval(p)).sum()
        }
    }

    impl<A: Sdf> Sdf for Option<A> {
        fn eval(&self, p: &Vec3) -> f32 {
            self.as_ref().map_or(0.0, |s| s.eval(p))
        }
    }

    fn ball(p: &Vec3) -> f32 {
        p.length()
    }

    pub fn run(x: In) -> Out {
        let k = x.a.y;
        let plane = |p: &Vec3| p.x - k;
        let p = x.b.xyz();
        Out {
            f: vec4(
                plane.scaled(2.0).scaled(k).eval(&p),
                ball.scaled(k).twice() + plane.twice(),
                (plane, ball).eval(&p) + [plane, plane].eval(&p),
                Some(plane).eval(&p) + (plane, ball).scaled(3.0).eval(&p),
            ),
            u: UVec4::ZERO,
        }
    }
}

pub fn run(x: In) -> Out {
    Out { f: sdf::run(x).f + ext::run(x).f, u: uvec4(0, 0, 0, 0) }
}
