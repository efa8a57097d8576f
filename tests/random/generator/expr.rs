//! Expressions of a wanted type.

use std::mem::replace;

use super::pattern::{Binder, Mode};
use super::place::steps;
use super::rule::{Bindings, Gap, MAX_LOOPS, Piece, Rule};
use super::scope::Frame;
use super::types::{Access, Ty, Variant, list, tuple};
use super::{Generator, marks};

impl Generator {
    /// Only a type that borrows can fail. The loans that its value needs are left in the scope.
    pub fn expr(&mut self, ty: &Ty) -> Option<String> {
        match ty {
            _ if ty.is_data() => Some(self.data(ty)),
            Ty::Closure(access, parameters, result) => Some(match self.closure_variable(ty) {
                Some(text) => text,
                None => self.closure(*access, parameters, result),
            }),
            // Adaptors are tried again when what they adapt fails, which would take exponential time.
            _ if self.depth > self.max_depth + 3 || self.failures > 12 => None,
            _ => self.deeper(|this| (0..6).find_map(|_| this.borrowing(ty))),
        }
    }

    pub fn data(&mut self, ty: &Ty) -> String {
        let chance = if self.is_spent() { 92 } else { 12 + 12 * self.depth.min(4) };
        let text = match self.dice.percent(chance).then(|| self.find_place(Access::Read, |place| place.ty == *ty)) {
            Some(Some(place)) => self.deeper(|this| this.spell_place(&place, Access::Read)),
            _ => self.temporary(ty),
        };
        marks::replaceable(&text, &Self::zero(ty))
    }

    /// Data that is not a place in a variable, so that borrowing it borrows nothing else.
    pub fn temporary(&mut self, ty: &Ty) -> String {
        let outer = (replace(&mut self.is_lasting, false), self.failures);
        let text = self.deeper(|this| {
            let attempts = if this.is_spent() { 0 } else { 4 };
            (0..attempts).find_map(|_| this.scoped(|this| this.compound(ty))).unwrap_or_else(|| this.simple(ty))
        });
        (self.is_lasting, self.failures) = outer;
        text
    }

    fn compound(&mut self, ty: &Ty) -> Option<String> {
        let is_unit = *ty == Ty::UNIT;
        self.failures = 0;
        match self.dice.below(100) {
            0..20 => self.control(ty).map(|text| format!("({text})")),
            20..45 if is_unit => Some(format!("({})", self.assignment()?)),
            20..30 if !steps(ty).is_empty() || matches!(ty, Ty::Option(_) | Ty::Declared(_)) => {
                Some(self.construct(ty, Self::data))
            }
            30..33 => self.projection(ty),
            33..45 => self.call_closure(|result| result == ty).map(|(text, _)| text),
            45..50 if matches!(self.scope.frame.result, Some(Ty::Option(_))) => {
                Some(format!("({}?)", self.data(&Ty::Option(ty.clone().into()))))
            }
            45..50 if self.scope.frame.result.as_ref().and_then(Ty::success) == Some(ty) => {
                Some(format!("({}?)", self.data(&self.scope.frame.result.clone()?)))
            }
            54..62 => self.constantly(|this| this.by_rule(ty)),
            50..54 if *ty == Ty::Bool => self.matches(),
            _ => self.by_rule(ty),
        }
    }

    /// Data with next to nothing inside, which mostly still depends on the input.
    fn simple(&mut self, ty: &Ty) -> String {
        let number = self.find_place(Access::Read, |place| place.ty.is_integer());
        let number = number.filter(|_| self.depth < self.max_depth + 4 && self.dice.percent(75));
        match (ty, number) {
            (Ty::Bool, Some(place)) => {
                format!("({} & {} == 0)", self.spell_place(&place, Access::Read), 1 << self.dice.below(3))
            }
            (Ty::Usize, Some(place)) => format!("(({} & 3) as usize)", self.spell_place(&place, Access::Read)),
            (Ty::Option(payload), Some(_)) => format!("{}.then_some({})", self.data(&Ty::Bool), self.data(payload)),
            (Ty::I32 | Ty::U32, Some(place)) => format!("({} as {ty})", self.spell_place(&place, Access::Read)),
            (Ty::F32, Some(place)) => format!("(({} % 8) as f32)", self.spell_place(&place, Access::Read)),
            (Ty::Declared(declared), Some(_)) if declared.is_enum => {
                let condition = self.data(&Ty::Bool);
                format!("(if {condition} {{ {} }} else {{ {} }})", self.construct(ty, Self::data), self.literal(ty))
            }
            (_, Some(_)) => self.construct(ty, Self::data),
            (_, None) => self.literal(ty),
        }
    }

    /// Data whose type Rust can infer.
    pub fn known(&mut self, ty: &Ty) -> String {
        if ty.is_number() && self.dice.percent(25) { self.bare_number(ty) } else { self.data(ty) }
    }

    /// Builds a value from its parts.
    pub fn construct(&mut self, ty: &Ty, part: fn(&mut Self, &Ty) -> String) -> String {
        let mut repeat = |ty: &Ty, count: usize| list((0..count).map(|_| part(self, ty)));
        match ty {
            Ty::Vector(lane, length) => format!("{ty}::new({})", repeat(lane, *length)),
            Ty::Matrix(side) => format!("{ty}::from_cols({})", repeat(&Ty::Vector(Ty::F32.into(), *side), *side)),
            Ty::Array(element, length) => format!("[{}]", repeat(element, *length)),
            Ty::Tuple(parts) => tuple(&parts.iter().map(|ty| part(self, ty)).collect::<Vec<_>>()),
            Ty::Option(payload) => {
                if self.dice.percent(25) {
                    format!("None::<{payload}>")
                } else {
                    format!("Some({})", part(self, payload))
                }
            }
            Ty::Declared(declared) => {
                let variant = &declared.variants[self.dice.below(declared.variants.len())];
                format!("({})", self.construct_variant(variant, (!declared.is_enum).then_some(ty), part))
            }
            _ => self.scalar_literal(ty),
        }
    }

    fn construct_variant(
        &mut self,
        variant: &Variant,
        base: Option<&Ty>,
        part: fn(&mut Self, &Ty) -> String,
    ) -> String {
        if variant.fields.len() < 2 || self.dice.percent(50) {
            return variant
                .spell(&variant.path, &variant.fields.iter().map(|(_, ty)| part(self, ty)).collect::<Vec<_>>());
        }
        // Fields run in the order in which they are written, and the base last.
        let base = base.filter(|_| self.dice.percent(40));
        let fields = variant.fields.iter().rev().skip(usize::from(base.is_some()));
        let fields = list(fields.map(|(name, ty)| format!("{name}: {}", part(self, ty))));
        let rest = base.map(|ty| format!(", ..{}", part(self, ty)));
        format!("{} {{ {fields}{} }}", variant.path, rest.unwrap_or_default())
    }

    /// A part of a temporary.
    fn projection(&mut self, ty: &Ty) -> Option<String> {
        let ways =
            self.palette.iter().flat_map(|whole| steps(whole).into_iter().map(move |(step, part)| (whole, step, part)));
        let (whole, step) = self
            .dice
            .weighted(ways.filter(|(.., part)| part == ty).map(|(whole, step, _)| (1, (whole.clone(), step))))?;
        let whole = self.temporary(&whole);
        Some(self.spell_steps(whole, &[step]))
    }

    fn borrowing(&mut self, ty: &Ty) -> Option<String> {
        let loans = self.scope.loans.len();
        let text = match (ty, self.dice.below(100)) {
            (Ty::Ref(access, referent), 0..70) => {
                self.borrow(*access, referent, &|_| true).or_else(|| self.borrow_temporary(*access, referent))
            }
            (Ty::Tuple(parts), 0..70) => {
                parts.iter().map(|part| self.expr(part)).collect::<Option<Vec<_>>>().map(|parts| tuple(&parts))
            }
            (_, 70..80) if !ty.has(&|part| matches!(part, Ty::Iter(..) | Ty::Closure(..))) && !self.is_spent() => self
                .lasting(|this| {
                    Some(format!(
                        "(if {} {{ {} }} else {{ {} }})",
                        this.data(&Ty::Bool),
                        this.expr(ty)?,
                        this.expr(ty)?
                    ))
                }),
            (_, 80..88) if ty.is_copy() => self
                .find_place(Access::Read, |place| place.ty == *ty)
                .map(|place| self.lend_place(&place, Access::Read)),
            _ => self.by_rule(ty),
        };
        if text.is_none() {
            self.scope.loans.truncate(loans);
            self.failures += 1;
        }
        text
    }

    fn borrow_temporary(&mut self, access: Access, referent: &Ty) -> Option<String> {
        match referent {
            _ if self.is_lasting => None,
            Ty::Slice(fill, element) if element.is_data() => {
                let array = Ty::Array(element.clone(), self.dice.between(1, 3));
                Some(format!("({}{{ {} }}{})", access.borrow(), self.data(&array), self.range(*fill, &array)))
            }
            _ => referent.is_data().then(|| format!("({}{{ {} }})", access.borrow(), self.data(referent))),
        }
    }

    /// A closure, which borrows what its body turns out to use.
    pub fn closure(&mut self, access: Access, parameters: &[Ty], result: &Ty) -> String {
        let (first_own, first_use) = (self.scope.variables.len(), self.scope.uses.len());
        let (is_move, can_return) = (self.dice.percent(15), self.dice.percent(40));
        let outer = self.scope.frame.clone();
        self.scope.frame = Frame {
            targets: Vec::new(),
            result: can_return.then(|| result.clone()),
            first_own,
            first_readable: outer.first_readable,
            first_writable: if access == Access::Read { first_own } else { outer.first_writable },
            first_unmoved: if is_move { first_own } else { outer.first_unmoved },
        };
        let text = self.scoped(|this| {
            let mut binder = Binder::default();
            let parameters =
                list(parameters.iter().map(|ty| format!("{}: {ty}", this.irrefutable(ty, Mode::Move, &mut binder))));
            this.bind(binder);
            // The body's depth starts afresh, or that of a long chain would leave it none.
            let depth = replace(&mut this.depth, 2);
            this.fuel = this.fuel.saturating_sub(2);
            let body = if can_return { format!("-> {result} {}", this.block(result)) } else { this.data(result) };
            this.depth = depth;
            format!("({}|{parameters}| {body})", if is_move { "move " } else { "" })
        });
        self.scope.frame = outer;
        for mut capture in self.scope.uses[first_use..].iter().copied() {
            // A copy borrows nothing, but a copied reference needs what it points to.
            if is_move && self.scope.variables[capture.variable].ty.is_data() {
                continue;
            } else if is_move {
                capture.access = Access::Read;
            }
            self.scope.loans.push(capture);
        }
        text
    }

    /// Lends a closure that a variable holds, or names a function.
    fn closure_variable(&mut self, wanted: &Ty) -> Option<String> {
        let Ty::Closure(access, ..) = *wanted else { return None };
        let fits = |ty: &Ty| ty.parts() == wanted.parts() && matches!(ty, Ty::Closure(own, ..) if *own <= access);
        if self.loops >= MAX_LOOPS || self.dice.percent(30) {
            None
        } else if let Some(place) = self.find_place(access, |place| fits(&place.ty)) {
            Some(format!("({}{})", access.borrow(), self.lend_place(&place, access)))
        } else {
            self.function_items.iter().find(|(_, ty)| fits(ty)).map(|(name, _)| name.clone())
        }
    }

    /// Calls a closure that a variable holds, and gives the type of its result too.
    pub fn call_closure(&mut self, test: impl Fn(&Ty) -> bool) -> Option<(String, Ty)> {
        let callable = self.scope.variables.iter().enumerate().filter_map(|(index, variable)| match &variable.ty {
            Ty::Closure(access, _, result) if test(result) && self.scope.allows(index, *access) => {
                Some((index + 1, index))
            }
            _ => None,
        });
        let index = self.dice.weighted(callable).filter(|_| self.loops < MAX_LOOPS)?;
        let variable = &self.scope.variables[index];
        let Ty::Closure(access, parameters, result) = variable.ty.clone() else { return None };
        let mut pieces = vec![Piece::Text(format!("{}(", variable.name))];
        pieces.extend(arguments(&parameters));
        self.scoped(|this| {
            this.scope.lend(index, access);
            let text =
                this.apply(&Rule { weight: 0, result: Ty::UNIT, pieces, loops: 1, cost: 4 }, Bindings::default());
            text.map(|text| (text, *result))
        })
    }
}

/// A call's arguments and closing parenthesis.
pub fn arguments(parameters: &[Ty]) -> Vec<Piece> {
    let mut pieces: Vec<_> =
        parameters.iter().flat_map(|ty| [Piece::Gap(Gap::Value, ty.clone()), Piece::Text(", ".into())]).collect();
    pieces.pop();
    pieces.push(Piece::Text(")".into()));
    pieces
}
