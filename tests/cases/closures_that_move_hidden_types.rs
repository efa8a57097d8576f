//! A closure moves a `T` or an `impl Trait` that it passes by value, even if that turns out to be `Copy`.

trait Counter: Clone {
    fn bump(&mut self);

    fn total(self) -> u32;

    fn restarted(mut self, other: Self) -> u32 {
        let finish = || {
            self.bump();
            self.total()
        };
        self = other;
        finish() * 100 + self.total()
    }
}

impl Counter for u32 {
    fn bump(&mut self) {
        *self += 1;
    }

    fn total(self) -> u32 {
        self
    }
}

fn counter(start: u32) -> impl Counter {
    start
}

fn opaque(start: u32) -> u32 {
    let mut count = counter(start);
    let finish = || {
        count.bump();
        count.total()
    };
    count = counter(50);
    finish.clone()() * 10_000 + finish() * 100 + count.total()
}

fn amounts(first: u32) -> impl Iterator<Item = impl core::ops::AddAssign<u32> + Into<u32>> {
    [first, 50].into_iter()
}

fn of_items(first: u32) -> u32 {
    let mut all = amounts(first);
    let mut amount = all.next().unwrap();
    let finish = || -> u32 {
        amount += 1;
        amount.into()
    };
    amount = all.next().unwrap();
    finish() * 100 + amount.into()
}

fn flushed<T>(mut slot: Option<T>, first: T, next: T) -> (Option<T>, Option<T>) {
    let flush = || {
        slot.get_or_insert(first);
        slot
    };
    slot = Some(next);
    (flush(), slot)
}

/// A number is borrowed in generic code too.
fn borrowed(start: impl Counter) -> u32 {
    let mut seed = start.total();
    let mut next = || {
        seed = seed * 5 % 13;
        seed
    };
    for _ in 0..3 {
        if next() == 1 {
            seed = 77;
            break;
        }
    }
    seed
}

/// The assignments are on other paths than the calls that follow them in the source.
fn reset_elsewhere(start: u32, scale: impl Fn(u32) -> u32) -> u32 {
    let (mut count, mut sum) = (start, 0);
    (0..4).for_each(|round| {
        let mut next = || {
            count += 1;
            count
        };
        if round == 2 {
            count = start;
        } else {
            sum += scale(next());
        }
    });
    sum * 100 + count
}

trait Counting<const N: usize> {
    type Count: Counter;

    fn count(start: u32) -> Self::Count;
}

impl Counting<1> for u32 {
    type Count = u32;

    fn count(start: u32) -> u32 {
        start
    }
}

fn behind_a_length<const N: usize>(start: u32) -> u32
where
    u32: Counting<N>,
{
    let mut count = <u32 as Counting<N>>::count(start);
    let finish = || {
        count.bump();
        count.total()
    };
    count = <u32 as Counting<N>>::count(50);
    finish() * 100 + count.total()
}

pub fn run(x: In) -> Out {
    let small = x.u % 9;
    let (old, new) = flushed((small.x > 4).then_some(3), small.z, 50);
    let both = old.unwrap_or(0) * 100 + new.unwrap_or(0);
    let others = uvec4(of_items(small.y), reset_elsewhere(small.z, |count| count * 2), behind_a_length::<1>(small.w), 0);
    Out { f: (others % 251).as_vec4(), u: uvec4(small.x.restarted(50), opaque(small.y), both, borrowed(small.w)) }
}
