use core::ops::Add;
use shades_core::prelude::*;
use shades_strict_library::constructs::generics::{Ring, Weigh, heavier, history, multiples};
use shades_tests::{In, Out, Trace, case};

#[shader]
#[derive(Clone, Copy)]
struct Stack<T, const COUNT: u32>(T);

#[shader]
impl<T: Weigh, const COUNT: u32> Weigh for Stack<T, COUNT> {
    fn weight(&self) -> u32 {
        self.0.weight() * COUNT
    }
}

#[shader]
impl<T, const COUNT: u32> From<T> for Stack<T, COUNT> {
    fn from(item: T) -> Self {
        Self(item)
    }
}

/// Hands its own parameters on to the library.
#[shader]
fn refilled<T: Copy + Add<Output = T>, const N: usize>(mut ring: Ring<T, N>, step: T) -> (T, Ring<T, N>) {
    (ring.push(step) + ring.push(step), Ring::new(multiples(step)))
}

#[shader]
fn run(x: In) -> Out {
    let [mut of_the_library, mut of_this_crate] = [Trace(0); 2];
    let (sum, mut vectors) = refilled(Ring::new([x.a, x.b]), x.a.wzyx());
    let (_, mut numbers) = refilled(Ring::new([1, 2, 3]), x.u.x % 50);
    let [once, twice] = multiples(x.u.y % 9);
    of_the_library.all([numbers.push(once), heavier(twice, x.u.z), numbers.weight(), Ring::<f32, 5>::LENGTH as u32]);

    let mut stacks: Ring<Stack<_, 2>, _> = numbers.converted();
    of_this_crate.note(stacks.push(heavier(Stack(x.u.z), Stack(x.u.w))).0);
    of_this_crate.note(heavier(Stack::<_, 3>(stacks), Stack(Ring::new([Stack(x.u.y); 3]))).weight());
    Out {
        f: sum + vectors.push(x.b) * vectors.push(x.a),
        u: uvec4(history(x.u.x, x.u.y), of_the_library.0, of_this_crate.0, 0),
    }
}

#[test]
fn generics_with_inferred_arguments() {
    case!(run).check();
}
