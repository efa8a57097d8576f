//! Impls in a body or a `const _` for types from outside, and a trait that repeats the method of its supertrait.
#![allow(non_local_definitions)]

struct Word(u32);

trait Coarse {
    fn level(&self) -> u32 {
        1
    }
}

trait Fine: Coarse {
    fn level(&self) -> u32 {
        Coarse::level(self) * 10 + 2
    }
}

const _: () = {
    impl Coarse for Word {
        fn level(&self) -> u32 {
            self.0
        }
    }
};

impl Fine for Word {}

fn from_outside<#[cfg(any())] Unused>(word: &Word) -> u32 {
    word.doubled() + Coarse::level(&word.0)
}

pub fn run(x: In) -> Out {
    const FACTOR: u32 = 2;

    impl Word {
        fn doubled(&self) -> u32 {
            self.0 * FACTOR
        }
    }

    let word = Word(x.u.x % 100);
    if word.0 > 50 {
        impl Coarse for u32 {
            fn level(&self) -> u32 {
                self / 8
            }
        }
    }
    Out { f: Vec4::ZERO, u: uvec4(word.doubled(), from_outside(&word), Coarse::level(&word), Fine::level(&word)) }
}
