//! Constant expressions.

use super::types::{Ty, tuple};
use super::{Generator, marks, names};

const EDGES: [i32; 14] = [0, 0, 1, 1, 2, -1, -2, 31, 32, 33, 1 << 16, i32::MAX, i32::MIN, i32::MIN + 1];

impl Generator {
    pub fn literal(&mut self, ty: &Ty) -> String {
        self.construct(ty, Self::literal)
    }

    pub fn scalar_literal(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::Bool => self.dice.percent(50).to_string(),
            Ty::Param(_) => Self::zero(ty),
            _ => parenthesize(format!("{}_{ty}", self.number(ty))),
        }
    }

    /// A `u32` made of single operations on literals, which shades works out by itself.
    pub fn constant_arithmetic(&mut self) -> String {
        (self.scope, self.fuel) = (Default::default(), 0);
        let terms = [Ty::I32, Ty::I32, Ty::U32].map(|ty| {
            let text = self.by_rule(&ty).unwrap_or_else(|| self.literal(&ty));
            format!("({} as u32)", marks::replaceable(&text, &Self::zero(&ty)))
        });
        terms.join(" * 3 + ")
    }

    /// A number with no suffix.
    pub fn bare_number(&mut self, ty: &Ty) -> String {
        parenthesize(self.number(ty))
    }

    fn number(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::F32 => format!("{:?}", (self.dice.below(65) as f32 - 32.0) / 8.0),
            _ => self.integer(ty).to_string(),
        }
    }

    pub fn integer(&mut self, ty: &Ty) -> i64 {
        let bits = match self.dice.below(10) {
            0..4 => self.dice.pick(&EDGES),
            4..9 => self.dice.below(12) as i32 - if *ty == Ty::I32 { 4 } else { 0 },
            _ => self.dice.bits().cast_signed(),
        };
        match ty {
            Ty::I32 => bits.into(),
            Ty::U32 => bits.cast_unsigned().into(),
            _ => self.dice.below(5) as i64,
        }
    }

    /// The simplest expression of a type, which the reducer tries in the place of any other.
    pub fn zero(ty: &Ty) -> String {
        match ty {
            Ty::Bool => "false".to_owned(),
            Ty::Param(_) => format!("({{ {} }})", names::ORIGIN),
            Ty::Vector(..) | Ty::Matrix(_) => format!("{ty}::ZERO"),
            Ty::Array(element, length) => format!("[{}; {length}]", Self::zero(element)),
            Ty::Tuple(parts) => tuple(&parts.iter().map(Self::zero).collect::<Vec<_>>()),
            Ty::Option(payload) => format!("None::<{payload}>"),
            Ty::Declared(declared) => {
                let variant = &declared.variants[0];
                format!(
                    "({})",
                    variant
                        .spell(&variant.path, &variant.fields.iter().map(|(_, ty)| Self::zero(ty)).collect::<Vec<_>>())
                )
            }
            _ => format!("0_{ty}"),
        }
    }
}

fn parenthesize(number: String) -> String {
    if number.starts_with('-') { format!("({number})") } else { number }
}
