//! Nothing stands in for a closure or function where that would show, or where Rust makes a pointer of it.

mod once_in_holder {
    use super::*;

    struct Source;

    struct Holder<F: FnOnce() -> u32>(F);

    impl<F: FnOnce() -> u32> std::ops::Shr<F> for Source {
        type Output = Holder<F>;
        fn shr(self, f: F) -> Holder<F> {
            Holder(f)
        }
    }

    pub fn run(x: In) -> u32 {
        let mut n = x.u.x & 7;
        let h: Holder<_> = Source
            >> move || {
                n += 1;
                n
            };
        (h.0)() * 100 + (h.0)()
    }
}

mod once_from_operator {
    use super::*;

    struct Source;

    impl<F: FnOnce() -> u32> std::ops::Shr<F> for Source {
        type Output = F;
        fn shr(self, f: F) -> F {
            f
        }
    }

    pub fn run(x: In) -> u32 {
        let mut n = x.u.x & 7;
        let h = Source
            >> move || {
                n += 1;
                n
            };
        h() * 100 + h()
    }
}

mod measured_operand {
    use super::*;

    struct Source;

    impl<F: Fn() -> u32> std::ops::Shr<F> for Source {
        type Output = u32;
        fn shr(self, _: F) -> u32 {
            size_of::<F>() as u32
        }
    }

    pub fn run(x: In) -> u32 {
        (Source >> || 1u32) + (x.u.x & 16)
    }
}

mod measured_error {
    use super::*;

    fn size<T: Fn() -> u32>(_: Result<u32, T>) -> u32 {
        size_of::<T>() as u32
    }

    pub fn run(x: In) -> u32 {
        size(Err(|| 1u32)) + (x.u.x & 16)
    }
}

mod generic_function {
    use super::*;

    fn id<T>(t: T) -> T {
        t
    }

    fn apply<T>(f: fn(T) -> T, t: T) -> T {
        f(t)
    }

    pub fn run(x: In) -> u32 {
        apply(id, x.u.x)
    }
}

mod conversion {
    use super::*;

    struct Wrapper<T>(T);

    impl<T> Wrapper<T> {
        fn convert<U>(self, f: fn(T) -> U) -> U {
            f(self.0)
        }
    }

    pub fn run(x: In) -> u32 {
        Wrapper(x.u.x > 2).convert(u32::from)
    }
}

mod shared_name {
    use super::*;

    struct Wrapper<T>(T);

    impl<T> Wrapper<T> {
        fn set(&mut self, t: T) {
            self.0 = t
        }
    }

    struct Source(fn(u32) -> u32);

    impl Source {
        fn set(&mut self, f: fn(u32) -> u32) {
            self.0 = f
        }
    }

    fn id<T>(t: T) -> T {
        t
    }

    pub fn run(x: In) -> u32 {
        let mut s = Source(id);
        s.set(id);
        let mut other = Wrapper(0);
        other.set(x.u.y & 7);
        (s.0)(x.u.x) ^ other.0
    }
}

mod lending_pointer {
    use super::*;

    struct Wrapper<T>(T);

    impl<T: Copy> Wrapper<T> {
        fn apply(self, t: T) -> T {
            t
        }
    }

    struct Source(Vec4);

    impl Source {
        fn apply(self, f: fn(&Vec4) -> &f32) -> f32 {
            *f(&self.0)
        }
    }

    fn first(v: &Vec4) -> &f32 {
        &v.x
    }

    pub fn run(x: In) -> u32 {
        (Source(x.a).apply(|v| &v.y) + Source(x.a).apply(first) + Wrapper(0.0).apply(x.b.x)).abs() as u32
    }
}

mod own_continue {
    use super::*;

    enum Step {
        Continue(fn(u32) -> u32),
        Stop,
    }
    use Step::*;

    fn id<T>(t: T) -> T {
        t
    }

    pub fn run(x: In) -> u32 {
        match Continue(id) {
            Continue(g) => g(x.u.x),
            Stop => 0,
        }
    }
}

mod error_and_argument {
    use super::*;

    fn g<F: Fn() -> u32>(a: F, r: Result<u32, F>) -> u32 {
        match r {
            Ok(v) => v + a(),
            Err(g) => g(),
        }
    }

    pub fn run(x: In) -> u32 {
        let k = x.u.x & 7;
        let c = move || k;
        g(c, Err(c))
    }
}

mod operand_and_field {
    use super::*;

    struct Source;

    struct Holder<F: Fn() -> u32>(F);

    impl<F: Fn() -> u32> std::ops::Shr<F> for Source {
        type Output = Holder<F>;
        fn shr(self, f: F) -> Holder<F> {
            Holder(f)
        }
    }

    pub fn run(x: In) -> u32 {
        let k = x.u.x;
        let c = move || k;
        let h = if k > 2 { Source >> c } else { Holder(c) };
        (h.0)()
    }
}

pub fn run(x: In) -> Out {
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            once_in_holder::run(x) ^ generic_function::run(x).rotate_left(8) ^ own_continue::run(x).rotate_left(16),
            once_from_operator::run(x) ^ conversion::run(x).rotate_left(8) ^ error_and_argument::run(x).rotate_left(16),
            measured_operand::run(x) ^ shared_name::run(x).rotate_left(8) ^ operand_and_field::run(x).rotate_left(16),
            measured_error::run(x) ^ lending_pointer::run(x).rotate_left(8),
        ),
    }
}
