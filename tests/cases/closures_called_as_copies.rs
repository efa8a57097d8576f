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

/// Its bound leaves a closure no other trait, although the closure is `Copy`.
struct Held<F: FnOnce() -> u32>(F);

fn handed_back<F: FnOnce() -> u32>(next: F) -> F {
    next
}

fn after_handing_back(mut count: u32) -> u32 {
    let held = Held(move || {
        count += 1;
        count
    });
    let returned = handed_back(move || {
        count += 2;
        count
    });
    let in_place = move || {
        count += 3;
        count
    };
    let mut kept = Held(in_place);
    ((held.0)() + (held.0)()) * 10_000 + (returned() + returned()) * 100 + (kept.0)() + (kept.0)()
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
        u: uvec4(
            twice_afresh(next),
            beside_one_in_place(&add, add),
            consume.clone()() * 100 + consume(),
            after_handing_back(count),
        ),
    }
}
