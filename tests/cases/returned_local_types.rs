//! A type that a body declares, and returns as `impl Trait`.

use shades_tests::Trace;

trait Source {
    fn get(&self) -> u32;

    fn halved(&self) -> impl Source {
        let value = self.get();
        {
            struct Half(u32);
            impl Source for Half {
                fn get(&self) -> u32 {
                    self.0 / 2
                }
            }
            Half(value)
        }
    }
}

fn flipped(n: u32) -> impl Source {
    struct Local(u32);
    impl Source for Local {
        fn get(&self) -> u32 {
            self.0 ^ 1
        }
    }
    Local(n)
}

struct Factory;

impl Factory {
    fn capped<S: Source>(&self, source: S) -> Option<impl Source> {
        const CAP: u32 = 100;
        enum Local<S> {
            Below(S),
            Above,
        }
        impl<S: Source> Source for Local<S> {
            fn get(&self) -> u32 {
                if let Self::Below(source) = self { source.get() } else { CAP }
            }
        }
        Some(if source.get() < CAP { Local::Below(source) } else { Local::Above })
    }
}

fn token(n: u32) -> impl Copy + PartialEq {
    #[derive(Clone, Copy, PartialEq)]
    struct Local(u32);
    Local(n)
}

pub fn run(x: In) -> Out {
    let mut a = Trace(0);
    a.maybe(Factory.capped(flipped(x.u.y)).map(|source| source.get()));
    let is_same = token(x.u.z % 2) == [token(0), token(1)][x.u.w as usize % 2];
    Out { f: Vec4::ZERO, u: uvec4(flipped(x.u.x).get(), flipped(x.u.x).halved().get(), a.0, is_same as u32) }
}
