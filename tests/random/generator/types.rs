//! The types of generated expressions.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum Ty {
    Bool,
    I32,
    U32,
    /// Always small, since it is wider on the CPU.
    Usize,
    /// Always a multiple of 1/8 and far below 2^21, so that no driver has anything to round.
    F32,
    /// In a rule, a length of 0 stands for any. So it does for a matrix and an array.
    Vector(Box<Ty>, usize),
    Matrix(usize),
    Array(Box<Ty>, usize),
    Tuple(Vec<Ty>),
    Option(Box<Ty>),
    Declared(Rc<Declaration>),
    /// A type parameter or `Self`, inside the function that has it.
    Param(&'static str),
    /// The program's argument.
    Input,
    /// The record of what has happened so far.
    Trace,
    Ref(Access, Box<Ty>),
    Slice(Fill, Box<Ty>),
    Iter(Power, Box<Ty>),
    /// What it may do to its captures, its parameters and its result.
    Closure(Access, Vec<Ty>, Box<Ty>),
    /// In a rule, any type of the class that this letter names.
    Hole(char),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Access {
    Read,
    Write,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    MaybeEmpty,
    NotEmpty,
}

/// What can be done with an iterator. Each allows all that the later ones do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Power {
    /// In a rule's gap, whatever the rule's result needs.
    Inherited,
    Reversible,
    Resumable,
    Once,
}

/// A struct, which has one variant, or an enum.
#[derive(PartialEq)]
pub struct Declaration {
    /// With any generic argument, in a form that suits both types and expressions.
    pub path: String,
    pub variants: Vec<Variant>,
    pub is_enum: bool,
    pub is_equatable: bool,
    pub is_ordered: bool,
    pub has_default: bool,
    /// What its `Index<u32>` and `IndexMut<u32>` give.
    pub indexed: Option<Ty>,
    /// What its `Deref` and `DerefMut` give.
    pub target: Option<Ty>,
}

#[derive(PartialEq)]
pub struct Variant {
    pub path: String,
    /// Those of a tuple variant have numbers for names.
    pub fields: Vec<(String, Ty)>,
}

impl Variant {
    pub fn is_tuple(&self) -> bool {
        self.fields.first().is_some_and(|(name, _)| name == "0")
    }

    /// Writes it as an expression, pattern or declaration, with one part for each field.
    pub fn spell(&self, path: &str, parts: &[String]) -> String {
        if self.fields.is_empty() {
            path.to_owned()
        } else if self.is_tuple() {
            format!("{path}({})", parts.join(", "))
        } else {
            format!(
                "{path} {{ {} }}",
                list(self.fields.iter().zip(parts).map(|((name, _), part)| format!("{name}: {part}")))
            )
        }
    }
}

impl Access {
    pub fn borrow(self) -> &'static str {
        if self == Self::Write { "&mut " } else { "&" }
    }
}

impl Ty {
    pub const UNIT: Self = Self::Tuple(Vec::new());

    pub fn reference(self, access: Access) -> Self {
        Self::Ref(access, self.into())
    }

    /// What `Ok` holds, if this is a `Result`.
    pub fn success(&self) -> Option<&Self> {
        let Self::Declared(declared) = self else { return None };
        declared.path.starts_with("Result::").then(|| &declared.variants[0].fields[0].1)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::I32 | Self::U32)
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || *self == Self::F32
    }

    /// Whether it is a plain value, which borrows nothing and implements `Digest`.
    pub fn is_data(&self) -> bool {
        !self.has(&|ty| {
            matches!(
                ty,
                Self::Input | Self::Trace | Self::Ref(..) | Self::Slice(..) | Self::Iter(..) | Self::Closure(..)
            )
        })
    }

    pub fn is_copy(&self) -> bool {
        match self {
            Self::Ref(access, _) => *access == Access::Read,
            Self::Trace | Self::Slice(..) | Self::Iter(..) | Self::Closure(..) => false,
            _ => self.parts().into_iter().all(Self::is_copy),
        }
    }

    pub fn is_equatable(&self) -> bool {
        self.is_plain(|declared| declared.is_equatable)
    }

    pub fn is_ordered(&self) -> bool {
        self.is_plain(|declared| declared.is_ordered)
            && !self.has(&|ty| matches!(ty, Self::Vector(..) | Self::Matrix(_)))
    }

    pub fn has_default(&self) -> bool {
        self.is_plain(|declared| declared.has_default)
    }

    /// Whether it is data of a known type, in which every struct and enum passes `test`.
    fn is_plain(&self, test: fn(&Declaration) -> bool) -> bool {
        self.is_data() && !self.has(&|ty| matches!(ty, Self::Param(_)) || matches!(ty, Self::Declared(it) if !test(it)))
    }

    /// Whether it, or a type that its name mentions, passes `test`.
    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.has(test))
    }

    /// The types that its name mentions.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Vector(inner, _) | Self::Array(inner, _) | Self::Option(inner) => vec![inner],
            Self::Ref(_, inner) | Self::Slice(_, inner) | Self::Iter(_, inner) => vec![inner],
            Self::Tuple(parts) => parts.iter().collect(),
            Self::Closure(_, parameters, result) => parameters.iter().chain([&**result]).collect(),
            _ => Vec::new(),
        }
    }

    /// Replaces each of its [parts](Self::parts).
    pub fn map(&self, change: &mut dyn FnMut(&Self) -> Self) -> Self {
        let mut changed = self.clone();
        match &mut changed {
            Self::Vector(inner, _) | Self::Array(inner, _) | Self::Option(inner) => **inner = change(inner),
            Self::Ref(_, inner) | Self::Slice(_, inner) | Self::Iter(_, inner) => **inner = change(inner),
            Self::Tuple(parts) => parts.iter_mut().for_each(|part| *part = change(part)),
            Self::Closure(_, parts, result) => {
                parts.iter_mut().chain([&mut **result]).for_each(|part| *part = change(part))
            }
            _ => {}
        }
        changed
    }

    /// Puts `argument` in the place of the type parameter.
    pub fn instantiate(&self, argument: &Self) -> Self {
        self.replace(&|ty| matches!(ty, Self::Param(_)).then(|| argument.clone()))
    }

    /// Replaces each type in it for which `replacement` gives one.
    pub fn replace(&self, replacement: &dyn Fn(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| self.map(&mut |part| part.replace(replacement)))
    }

    /// Roughly how many scalars it holds.
    pub fn size(&self) -> usize {
        match self {
            Self::Vector(inner, length) | Self::Array(inner, length) => inner.size() * length,
            Self::Matrix(side) => side * side,
            Self::Declared(it) => {
                it.variants.iter().flat_map(|it| &it.fields).map(|(_, ty)| ty.size()).sum::<usize>() + 1
            }
            Self::Option(inner) => inner.size() + 1,
            _ => self.parts().into_iter().map(Self::size).sum::<usize>().max(1),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::I32 => f.write_str("i32"),
            Self::U32 => f.write_str("u32"),
            Self::Usize => f.write_str("usize"),
            Self::F32 => f.write_str("f32"),
            Self::Vector(lane, length) => match **lane {
                Self::I32 => write!(f, "IVec{length}"),
                Self::U32 => write!(f, "UVec{length}"),
                _ => write!(f, "Vec{length}"),
            },
            Self::Matrix(side) => write!(f, "Mat{side}"),
            Self::Array(element, length) => write!(f, "[{element}; {length}]"),
            Self::Tuple(parts) => f.write_str(&tuple(parts)),
            Self::Option(payload) => write!(f, "Option<{payload}>"),
            Self::Declared(declared) => f.write_str(&declared.path),
            Self::Param(name) => f.write_str(name),
            Self::Input => f.write_str("In"),
            Self::Trace => f.write_str("Trace"),
            Self::Ref(access, referent) => write!(f, "{}{referent}", access.borrow()),
            Self::Slice(_, element) => write!(f, "[{element}]"),
            Self::Iter(_, item) => write!(f, "impl Iterator<Item = {item}>"),
            Self::Closure(Access::Read, parameters, result) => write!(f, "impl Fn({}) -> {result}", list(parameters)),
            Self::Closure(Access::Write, parameters, result) => {
                write!(f, "impl FnMut({}) -> {result}", list(parameters))
            }
            Self::Hole(letter) => write!(f, "{letter}"),
        }
    }
}

/// Separates the parts with commas.
pub fn list(parts: impl IntoIterator<Item: ToString>) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn tuple(parts: &[impl fmt::Display]) -> String {
    format!("({}{})", list(parts), if parts.len() == 1 { "," } else { "" })
}
