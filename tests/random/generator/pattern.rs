//! Patterns, and the values that they are matched against.

use super::Generator;
use super::types::{Access, Fill, Ty, Variant, tuple};

/// How a name in a pattern binds.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Move,
    /// The pattern has gone through a reference, so a plain name is a reference too.
    Default(Access),
    /// It is matched against a borrowed place, so a name may say `ref` or `ref mut`.
    Explicit(Access),
}

/// Gathers the variables of a pattern.
#[derive(Default)]
pub struct Binder {
    bound: Vec<(&'static str, Ty, bool)>,
    is_refutable: bool,
    /// In an alternative of an or-pattern, the variables that may still be bound, and no others.
    only: Option<Vec<(&'static str, Ty, bool)>>,
}

pub struct Scrutinee {
    pub text: String,
    pub ty: Ty,
    pub mode: Mode,
    /// The variable that it is part of, which a guard must not change.
    pub root: Option<usize>,
}

impl Generator {
    /// Something to match. The loans that its bindings need are left in the scope.
    pub fn scrutinee(&mut self) -> Scrutinee {
        let is_worthwhile =
            |ty: &Ty| ty.is_data() && !matches!(ty, Ty::F32 | Ty::Vector(..) | Ty::Matrix(_) | Ty::Param(_));
        let roll = self.dice.below(100);
        let access = if roll < 10 { Access::Write } else { Access::Read };
        let is_compound = self.dice.percent(75);
        let place = self.find_place(access, |place| is_worthwhile(&place.ty) && !(is_compound && place.ty.size() == 1));
        match place {
            Some(place) if roll < 45 => {
                let mode = if roll < 15 { Mode::Explicit(access) } else { Mode::Move };
                let text =
                    if mode == Mode::Move { self.spell_place(&place, access) } else { self.lend_place(&place, access) };
                return Scrutinee { text, ty: place.ty, mode, root: Some(place.root) };
            }
            _ if roll < 70 => {
                let code = self.dice.pick(&[
                    "*A", "*A", "&A", "*?A", "&[A", "*[A", "?&A", "?*A", "(&A*B)", "?(&A&[A)", "?(*A*[A)", "(*[A*[A)",
                ]);
                let ty = self.type_like(code);
                if let Some(text) = self.expr(&ty) {
                    // Braces would move the temporaries that it borrows, and a tuple does not.
                    let text = if ty.is_copy() { format!("({text},).0") } else { text };
                    return Scrutinee { text, ty, mode: Mode::Move, root: None };
                }
            }
            _ => {}
        }
        let code = self.dice.pick(&["A", "A", "A", "?A", "?A", "I", "(AB)", "(Ib)"]);
        let ty = self.type_like(code);
        let text = self.temporary(&ty);
        let text = if ty.is_integer() && self.dice.percent(60) { format!("({text} % 5)") } else { text };
        Scrutinee { text, ty, mode: Mode::Move, root: None }
    }

    /// Declares a pattern's variables.
    pub fn bind(&mut self, binder: Binder) {
        for (name, ty, is_mut) in binder.bound {
            self.scope.declare(name, ty, is_mut);
        }
    }

    pub fn irrefutable(&mut self, ty: &Ty, mode: Mode, binder: &mut Binder) -> String {
        binder.is_refutable = false;
        self.pattern(ty, mode, binder, 45)
    }

    pub fn refutable(&mut self, ty: &Ty, mode: Mode, binder: &mut Binder) -> String {
        binder.is_refutable = true;
        let first = self.pattern(ty, mode, binder, 100);
        // Alternatives would choose between `&mut`s at run time.
        if binder.bound.iter().all(|(_, ty, _)| ty.is_copy()) && self.dice.percent(30) {
            for _ in 0..8 {
                let mut other = Binder { only: Some(binder.bound.clone()), is_refutable: true, bound: Vec::new() };
                let second = self.pattern(ty, mode, &mut other, 100);
                if other.only.is_some_and(|left| left.is_empty()) {
                    return format!("({first} | {second})");
                }
            }
        }
        first
    }

    /// One irrefutable pattern for each variant of the type, with its variables.
    pub fn cover(&mut self, ty: &Ty, mode: Mode) -> Vec<(String, Binder)> {
        let count = match ty {
            Ty::Ref(access, referent) if mode == Mode::Move && referent.is_data() => {
                return self.cover(referent, Mode::Default(*access));
            }
            Ty::Declared(declared) => declared.variants.len(),
            Ty::Option(_) | Ty::Bool => 2,
            _ => 1,
        };
        let first = self.dice.below(count);
        let arms = (0..count).map(|index| {
            let (index, mut binder) = ((first + index) % count, Binder::default());
            let pattern = match ty {
                Ty::Declared(declared) => self.variant_pattern(&declared.variants[index], mode, &mut binder),
                Ty::Option(payload) if index == 0 => format!("Some({})", self.irrefutable(payload, mode, &mut binder)),
                Ty::Option(_) => "None".to_owned(),
                Ty::Bool => (index == 0).to_string(),
                _ => self.irrefutable(ty, mode, &mut binder),
            };
            (pattern, binder)
        });
        arms.collect()
    }

    /// `chance` is that of looking inside the value, and not just naming it.
    fn pattern(&mut self, ty: &Ty, mode: Mode, binder: &mut Binder, chance: usize) -> String {
        let inner = self.dice.percent(chance).then(|| self.destructure(ty, mode, binder));
        match inner.flatten() {
            Some(inner) if ty.is_integer() && self.dice.percent(30) => match self.binding(ty, mode, binder) {
                Some(name) => format!("({name} @ {inner})"),
                None => inner,
            },
            Some(inner) => inner,
            None => self
                .dice
                .percent(88)
                .then(|| self.binding(ty, mode, binder))
                .flatten()
                .unwrap_or_else(|| "_".to_owned()),
        }
    }

    fn binding(&mut self, ty: &Ty, mode: Mode, binder: &mut Binder) -> Option<String> {
        let (prefix, ty) = match mode {
            Mode::Default(access) => ("", ty.clone().reference(access)),
            Mode::Explicit(Access::Write) if self.dice.percent(70) => ("ref mut ", ty.clone().reference(Access::Write)),
            Mode::Explicit(Access::Read) if self.dice.percent(70) => ("ref ", ty.clone().reference(Access::Read)),
            _ => ("", ty.clone()),
        };
        let (name, is_mut) = match &mut binder.only {
            Some(left) => {
                let (name, _, is_mut) = left.remove(left.iter().position(|(_, wanted, _)| *wanted == ty)?);
                (name, is_mut)
            }
            None if binder.bound.len() >= 6 => return None,
            None => (
                self.value_name(|name| binder.bound.iter().any(|bound| bound.0 == name)),
                ty.is_data() && self.dice.percent(35),
            ),
        };
        binder.bound.push((name, ty, is_mut));
        Some(format!("{prefix}{}{name}", if is_mut { "mut " } else { "" }))
    }

    fn destructure(&mut self, ty: &Ty, mode: Mode, binder: &mut Binder) -> Option<String> {
        let is_refutable = binder.is_refutable;
        Some(match ty {
            Ty::Ref(access, referent) if mode == Mode::Move && referent.is_copy() && self.dice.percent(35) => {
                format!(
                    "{}({})",
                    access.borrow(),
                    self.pattern(referent, mode, binder, if is_refutable { 100 } else { 30 })
                )
            }
            Ty::Ref(access, referent) => {
                let access = if mode == Mode::Default(Access::Read) { Access::Read } else { *access };
                self.destructure(referent, Mode::Default(access), binder)?
            }
            Ty::Tuple(parts) => {
                let mut parts: Vec<_> = parts.iter().map(|part| self.pattern(part, mode, binder, 45)).collect();
                if let Some(ignored) = parts.iter_mut().find(|part| *part == "_") {
                    *ignored = "..".to_owned();
                }
                tuple(&parts)
            }
            Ty::Array(element, length) => {
                let count = self.dice.between(1, *length);
                let rest = (count < *length).then(|| Ty::Array(element.clone(), length - count));
                self.elements_pattern(element, count, rest, mode, binder)
            }
            Ty::Slice(_, element) if is_refutable => {
                let rest = self.dice.percent(65).then(|| Ty::Slice(Fill::MaybeEmpty, element.clone()));
                let count = self.dice.below(3);
                self.elements_pattern(element, count, rest, mode, binder)
            }
            Ty::Declared(declared) if is_refutable || declared.variants.len() == 1 => {
                let variant = &declared.variants[self.dice.below(declared.variants.len())];
                self.variant_pattern(variant, mode, binder)
            }
            _ if !is_refutable => return None,
            Ty::Option(_) if self.dice.percent(15) => "None".to_owned(),
            Ty::Option(payload) => format!("Some({})", self.pattern(payload, mode, binder, 30)),
            Ty::Bool => self.dice.percent(50).to_string(),
            Ty::F32 => self.dice.pick(&["(0.5..)", "(..=0.0)", "(-2.0..2.5)", "1.0"]).to_owned(),
            Ty::I32 | Ty::U32 | Ty::Usize => {
                let (a, b) = (self.integer(ty), self.integer(ty));
                match self.dice.below(6) {
                    0 => a.to_string(),
                    1 => format!("({a} | {b} | 1)"),
                    2 => format!("({a}..)"),
                    3 => format!("(..={a})"),
                    4 if a != b => format!("({}..{})", a.min(b), a.max(b)),
                    _ => format!("({}..={})", a.min(b), a.max(b)),
                }
            }
            _ => return None,
        })
    }

    fn variant_pattern(&mut self, variant: &Variant, mode: Mode, binder: &mut Binder) -> String {
        let parts: Vec<_> = variant.fields.iter().map(|(_, ty)| self.pattern(ty, mode, binder, 35)).collect();
        if !parts.iter().any(|part| part == "_") {
            return variant.spell(&variant.path, &parts);
        }
        let fields = variant.fields.iter().zip(&parts).rev().filter(|(_, part)| *part != "_");
        format!(
            "{} {{ {}.. }}",
            variant.path,
            fields.map(|((name, _), part)| format!("{name}: {part}, ")).collect::<String>()
        )
    }

    fn elements_pattern(
        &mut self,
        element: &Ty,
        count: usize,
        rest: Option<Ty>,
        mode: Mode,
        binder: &mut Binder,
    ) -> String {
        let mut parts: Vec<_> = (0..count).map(|_| self.pattern(element, mode, binder, 30)).collect();
        if let Some(rest) = rest {
            let name = self.dice.percent(60).then(|| self.binding(&rest, mode, binder)).flatten();
            parts.insert(self.dice.between(0, count), name.map_or("..".to_owned(), |name| format!("{name} @ ..")));
        }
        format!("[{}]", parts.join(", "))
    }
}
