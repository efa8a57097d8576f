//! The types that the source alone shows, about which rustc need not be asked.
//!
//! This is a short cut and no type checker. It answers only where Rust can pick nothing else, and says
//! [`Seen::Nothing`] otherwise. In a function with a type error its answers do not matter: rustc refuses the original.

pub mod common;
pub mod file;
mod outline;
mod scope;
mod table;

pub use outline::Outline;
pub use scope::{Meaning, Sight, is_condition, is_shader};
pub use table::{Callee, callees};

use crate::tokens::quoted_member;
use std::fmt;
use std::rc::Rc;
use syn::Member;

/// What is certain about a type.
#[derive(Clone, Default, PartialEq)]
pub enum Seen {
    #[default]
    Nothing,
    /// A number or `bool`, of a type that rustc infers.
    Scalar,
    Basic(Basic),
    Reference(Rc<Seen>),
    /// An array or slice.
    Sequence(Rc<Seen>),
    /// A range, with the type of its bounds if that is seen.
    Range(Option<Basic>),
    /// A struct, by the quoted names of its fields. Tokens would not outlive one call of the macro.
    Record(Rc<[(String, Seen)]>),
}

/// A scalar, vector or matrix. The orphan rule leaves the operators between these to std and glam.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Basic {
    Scalar(Lane),
    Vector(Lane, u8),
    Matrix(u8),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lane {
    F32,
    I32,
    U32,
    Isize,
    Usize,
    Bool,
}

impl Seen {
    pub const BOOL: Self = Self::Basic(Basic::Scalar(Lane::Bool));

    pub fn reference(self) -> Self {
        Self::Reference(Rc::new(self))
    }

    pub fn sequence(self) -> Self {
        Self::Sequence(Rc::new(self.uncoerced()))
    }

    pub fn basic(&self) -> Option<Basic> {
        if let &Self::Basic(basic) = self { Some(basic) } else { None }
    }

    /// For two branches: the one that says more.
    pub fn or(self, other: Self) -> Self {
        if self == Self::Nothing || other.basic().is_some() { other } else { self }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Scalar | Self::Basic(Basic::Scalar(_)))
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Scalar | Self::Basic(_))
    }

    /// What stays certain of a value that Rust may coerce.
    pub fn uncoerced(self) -> Self {
        if self.is_numeric() || matches!(self, Self::Record(_)) { self } else { Self::Nothing }
    }

    pub fn field(&self, member: &Member) -> Self {
        match (self, member) {
            (Self::Reference(referent), _) => referent.field(member),
            (Self::Record(fields), _) => {
                let member = quoted_member(member);
                fields.iter().find(|(name, _)| *name == member).map_or(Self::Nothing, |(_, ty)| ty.clone())
            }
            (&Self::Basic(Basic::Vector(lane, _)), Member::Named(_)) => Self::Basic(Basic::Scalar(lane)),
            _ => Self::Nothing,
        }
    }

    /// The result of indexing with a number, if that needs no impl of the user's.
    pub fn element(&self) -> Option<Self> {
        match self {
            Self::Reference(referent) => referent.element(),
            Self::Sequence(element) => Some(Self::clone(element)),
            &Self::Basic(Basic::Vector(lane, _)) => Some(Self::Basic(Basic::Scalar(lane))),
            _ => None,
        }
    }

    /// What a `for` loop gets out of this.
    pub fn item(&self) -> Self {
        match self {
            Self::Range(bound) => bound.map_or(Self::Scalar, Self::Basic),
            Self::Sequence(element) => Self::clone(element),
            Self::Reference(referent) if let Self::Sequence(element) = &**referent => Self::Reference(element.clone()),
            _ => Self::Nothing,
        }
    }

    /// If the variant `operator` of `Operator` is certain to be the GPU's own, its result, unless it compares.
    pub fn arithmetic(&self, operator: &str, right: &Self) -> Option<Self> {
        // Shaders refuse `%` on a `Vec4`, and the witness says why.
        let is_refused = operator == "Rem" && [self, right].contains(&&Self::Basic(Basic::Vector(Lane::F32, 4)));
        let rank = |operand: &Self| match operand {
            Self::Scalar => Some(0),
            Self::Basic(Basic::Scalar(_)) => Some(1),
            Self::Basic(Basic::Matrix(_)) => Some(2),
            Self::Basic(Basic::Vector(..)) => Some(3),
            _ => None,
        };
        let is_left = (rank(self)? >= rank(right)?) || operator.starts_with("Sh");
        (!is_refused).then(|| if is_left { self.clone() } else { right.clone() })
    }
}

impl Basic {
    /// The type that std or the prelude calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match *name.as_bytes() {
            [b'V', b'e', b'c', lanes @ b'2'..=b'4'] => Self::Vector(Lane::F32, lanes - b'0'),
            [b'I', b'V', b'e', b'c', lanes @ b'2'..=b'4'] => Self::Vector(Lane::I32, lanes - b'0'),
            [b'U', b'V', b'e', b'c', lanes @ b'2'..=b'4'] => Self::Vector(Lane::U32, lanes - b'0'),
            [b'M', b'a', b't', columns @ b'2'..=b'4'] => Self::Matrix(columns - b'0'),
            _ => Self::Scalar(match name {
                "f32" => Lane::F32,
                "i32" => Lane::I32,
                "u32" => Lane::U32,
                "isize" => Lane::Isize,
                "usize" => Lane::Usize,
                "bool" => Lane::Bool,
                _ => return None,
            }),
        })
    }

    /// Whether the type has a constant `name` of its own type.
    pub fn has_constant(self, name: &str) -> bool {
        match self {
            Self::Scalar(Lane::Bool) => false,
            Self::Scalar(lane) => matches!(name, "MIN" | "MAX") || (lane == Lane::F32 && name == "EPSILON"),
            Self::Vector(_, lanes) => matches!(name, "ZERO" | "ONE" | "X" | "Y") || (lanes > 2 && name == "Z"),
            Self::Matrix(_) => matches!(name, "ZERO" | "IDENTITY"),
        }
    }
}

impl fmt::Display for Basic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(lane) => formatter.write_str(crate::names::SCALARS[*lane as usize]),
            Self::Vector(lane, lanes) => {
                write!(formatter, "{}Vec{lanes}", ["", "I", "U", "ISize", "USize", "B"][*lane as usize])
            }
            Self::Matrix(columns) => write!(formatter, "Mat{columns}"),
        }
    }
}
