//! Constants and statics with `fn` pointers in them: tables, fields, variants and associated constants.

use core::ops::RangeFull;

type Step = fn(u32) -> u32;

const ALL: RangeFull = ..;
const STEPS: [Step; 3] = [double, triple, |value| value ^ 5];
static STAGES: &[Stage] = &[Stage::new(double, 1), Stage::TRIPLE, Stage { bias: 4, ..Stage::TRIPLE }];
const PROGRAM: [Instruction; 3] = [Instruction::Add(7), Instruction::Call(Some(triple)), Instruction::Call(None)];

fn double(value: u32) -> u32 {
    value.wrapping_mul(2)
}

fn triple(value: u32) -> u32 {
    value.wrapping_mul(3)
}

struct Stage {
    step: Step,
    bias: u32,
}

impl Stage {
    const TRIPLE: Self = Self::new(triple, 9);

    const fn new(step: Step, bias: u32) -> Self {
        Self { step, bias }
    }

    fn apply(&self, value: u32) -> u32 {
        (self.step)(value) + self.bias + Self::TRIPLE.bias
    }
}

enum Instruction {
    Add(u32),
    Call(Option<Step>),
}

trait Kernel {
    const STEP: fn(u32) -> u32;
    const LAST: Step = |value| value + 1;

    fn whole(value: u32) -> u32 {
        Self::LAST(Self::STEP(value))
    }
}

struct Doubling;

impl Kernel for Doubling {
    const STEP: Step = double;
}

impl Kernel for f32 {
    const STEP: Step = u32::count_ones;
    const LAST: Step = Doubling::STEP;
}

struct Twice<K>(K);

impl<K: Kernel> Kernel for Twice<K> {
    const STEP: Step = |value| K::STEP(<K as Kernel>::STEP(value));
}

/// Its constant is no function, although the trait's of that name is.
struct Grid;

impl Grid {
    const STEP: u32 = 16;
}

struct Shifted<const BY: u32>;

impl<const BY: u32> Shifted<BY> {
    const LEFT: Step = |value| value << BY;
}

fn interpreted(value: u32) -> u32 {
    PROGRAM[ALL].iter().fold(value, |value, instruction| match instruction {
        Instruction::Add(more) => value + more,
        Instruction::Call(step) => step.map_or(value ^ 1, |step| step(value)),
    })
}

pub fn run(x: In) -> Out {
    const MAKERS: [fn(u32) -> Option<u32>; 2] = [Some, |value| value.checked_sub(100)];
    let (value, choice) = (x.u.x % 256, x.u.y as usize);
    let of_tables = STEPS[choice % 3](value) + STEPS.into_iter().fold(value, |value, step| step(value));
    let of_fields = STAGES[choice % STAGES.len()].apply(value) + interpreted(value);
    let of_traits = Doubling::whole(value) + f32::whole(value) * Grid::STEP + Twice::<Doubling>::whole(value);
    let shifted = Shifted::<3>::LEFT(value) + Shifted::<9>::LEFT(value);
    Out { f: Vec4::ZERO, u: uvec4(of_tables, of_fields, of_traits, shifted + MAKERS[choice % 2](value).unwrap_or(0)) }
}
