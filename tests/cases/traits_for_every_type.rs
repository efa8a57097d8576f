//! A blanket impl is found where Rust finds it, and generic code with only std's bounds can use a generic impl.

trait Anything: Sized {
    fn weight(&self) -> u32 {
        1
    }

    fn bytes(self) -> u32 {
        size_of::<Self>() as u32
    }

    /// It comes before that of the slice, but after that of a vector.
    fn len(self) -> u32 {
        77
    }

    fn dot(self, _: Self) -> u32 {
        5
    }
}

impl<T> Anything for T {}

struct Heavy<T>(T);

impl Heavy<u32> {
    fn weight(&self) -> u32 {
        self.0
    }
}

trait Counted {
    fn things(&self) -> u32;
}

struct Bag<T, const N: usize>([T; N]);

impl<T, const N: usize> Counted for Bag<T, N> {
    fn things(&self) -> u32 {
        N as u32
    }
}

impl<T: Copy, const N: usize> Bag<T, N> {
    fn last(&self) -> T {
        self.0[self.things() as usize - 1]
    }
}

fn doubled(counted: &impl Counted) -> u32 {
    2 * counted.things()
}

fn of_any_bag<T>(bag: &Bag<T, 2>) -> u32 {
    doubled(bag)
}

trait Step: Fn(u32) -> u32 + Copy {}

impl<F: Fn(u32) -> u32 + Copy> Step for F {}

#[derive(Clone)]
struct Twice<F: Fn(u32) -> u32>(F);

fn thrice(step: impl Step, value: u32) -> u32 {
    let twice = Twice(step).clone();
    step(twice.0(twice.0(value)))
}

fn both_ways<I: IntoIterator<Item = u32> + Clone>(items: I) -> u32 {
    items.clone().into_iter().chain(items).fold(0, |digits, item| digits * 9 + item)
}

pub fn run(x: In) -> Out {
    let u = x.u % 9;
    let weights = Heavy(u.x).weight() + 10 * Heavy(true).weight() + 100 * (&Heavy(u.y)).weight();
    let others = u.bytes() + 100 * u.to_array().len() + 10_000 * u.dot(UVec4::ONE) + true.dot(false);
    let bag = Bag([u.z, u.w]);
    Out { f: Vec4::ZERO, u: uvec4(weights, others, bag.last() + of_any_bag(&bag), thrice(|k| k * 2 + u.x, 1) + both_ways([u.y, 2])) }
}
