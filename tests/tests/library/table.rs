//! The form of the table.

use crate::data::{Arguments, Words};
use crate::domain::Domain;
use shades_core::{FragmentStage, NoVaryings};

/// How nearly the GPU must agree with the CPU.
#[derive(Clone, Copy, Debug)]
pub enum Agreement {
    /// The same bits.
    Exact,
    /// The same floats, down to the sign of zero. This and the rest take any NaN for any other.
    Same,
    /// Floats that are `==`.
    Equal,
    /// Floats within one part in 10,000.
    Relative,
    /// Floats within 0.001 plus one part in 1,000, as for the cases.
    Close,
}

impl Agreement {
    pub fn holds(self, cpu: u32, gpu: u32) -> bool {
        let (expected, actual) = (f32::from_bits(cpu), f32::from_bits(gpu));
        let within = |absolute: f32, relative: f32| {
            expected == actual
                || (expected.is_finite() && (expected - actual).abs() <= absolute + relative * expected.abs())
        };
        match self {
            Self::Exact => cpu == gpu,
            _ if expected.is_nan() => actual.is_nan(),
            Self::Same => cpu == gpu,
            Self::Equal => expected == actual,
            Self::Relative => within(0.0, 1e-4),
            Self::Close => within(1e-3, 1e-3),
        }
    }
}

/// Rows that take the same arguments.
pub struct Block {
    pub agreement: Agreement,
    pub domains: &'static [Domain],
    /// Lists the arguments by name.
    pub describe: fn(Arguments) -> String,
    /// The source of each row.
    pub rows: &'static [&'static str],
}

/// One part of the table, for one type. Rows are numbered across its blocks.
pub struct Sheet {
    pub blocks: &'static [Block],
    pub on_cpu: fn(u32, Arguments) -> Words,
    pub on_gpu: FragmentStage<NoVaryings>,
}

/// Makes a shader and a test for each type, which the rows call `T`.
///
/// A type is followed by items for the rows to use. `usize as u32` is compared with `u32` on the
/// CPU, because the GPU is a 32-bit target. A block is an [`Agreement`], arguments with their
/// [`Domain`]s, and one expression for each row.
macro_rules! table {
    ($name:ident for [$($ty:ident $(as $reference:ident)? { $($item:item)* }),*] $blocks:tt) => {
        mod $name {
            $(crate::table::table!(@sheet $ty [$($reference)? $ty] { $($item)* } $blocks);)*
        }
    };
    (@sheet $ty:ident [$reference:ident $($_:ident)?] { $($item:item)* } {
        $($agreement:ident($($argument:ident: $argument_ty:ty = $domain:expr),*) { $($row:expr),* $(,)? })*
    }) => {
        // One text serves several types.
        #[allow(non_snake_case, unused_imports, dead_code, clippy::useless_conversion)]
        pub mod $ty {
            use super::super::*;
            use crate::data::{Argument, Arguments, Outcome, Words};
            use crate::domain::Domain::{self, *};
            use crate::table::{Agreement, Block, Sheet};
            use core::cmp::Ordering;
            use shades_core::prelude::*;

            type T = $ty;
            $($item)*

            #[shader]
            pub fn evaluate(wanted: u32, arguments: Arguments) -> Words {
                let mut outcome = [UVec4::ZERO; 4];
                let mut row = 0;
                $({
                    let [$($argument,)* ..] = arguments.0;
                    $(let $argument = <$argument_ty as Argument>::read($argument);)*
                    $(
                        row += 1;
                        if row == wanted + 1 {
                            outcome = Outcome::write($row);
                        }
                    )*
                })*
                outcome
            }

            const BLOCKS: &[Block] = &[$(Block {
                agreement: Agreement::$agreement,
                domains: &[$($domain),*],
                describe: |Arguments([$($argument,)* ..])| {
                    [$(format!("{} = {:?}", stringify!($argument), <$argument_ty>::read($argument))),*].join(", ")
                },
                rows: &[$(stringify!($row)),*],
            }),*];

            #[shader(fragment)]
            fn fragment(#[builtin(position)] pixel: Vec4, samples: &Texture2D) -> (UVec4, UVec4, UVec4, UVec4) {
                let [x, y, z, w] = evaluate(pixel.y as u32, crate::run::load_arguments(samples, pixel));
                (x, y, z, w)
            }

            #[test]
            fn agrees_with_the_cpu() {
                let on_cpu = super::$reference::evaluate;
                crate::run::check(&Sheet { blocks: BLOCKS, on_cpu, on_gpu: fragment::stage() });
            }
        }
    };
}
pub(crate) use table;
