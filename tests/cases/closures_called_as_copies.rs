//! A closure that is called through `FnOnce`, or cloned, leaves the state of the original alone.

fn twice_afresh(next: impl FnOnce() -> u32 + Copy) -> u32 {
    next() * 100 + next()
}

fn beside_one_in_place<A: FnOnce(u32) -> u32 + Copy, B: FnMut(u32) -> u32>(afresh: &A, mut in_place: B) -> u32 {
    let owned = Owned(1);
    let consume = || owned.into_inner();
    afresh(1) + afresh(2) * 100 + in_place(3) * 10_000 + in_place(consume()) * 1_000_000
}

#[derive(Clone)]
struct Owned(u32);

impl Owned {
    fn into_inner(self) -> u32 {
        self.0
    }
}

pub fn run(x: In) -> Out {
    let mut count = x.u.x % 10;
    let mut owned = Owned(count);
    let consume = || {
        owned.0 += 1;
        owned.into_inner()
    };
    let add = move |step: u32| {
        count += step;
        count
    };
    let next = move || {
        count += 1;
        count
    };
    Out {
        f: Vec4::ZERO,
        u: uvec4(twice_afresh(next), beside_one_in_place(&add, add), consume.clone()() * 100 + consume(), 0),
    }
}
