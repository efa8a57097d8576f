//! Places: the parts of variables that can be read, written or borrowed here.

use super::Generator;
use super::types::{Access, Fill, Ty};

#[derive(Clone)]
pub struct Place {
    pub root: usize,
    pub ty: Ty,
    steps: Vec<Step>,
    is_writable: bool,
    is_behind_shared: bool,
}

#[derive(Clone)]
pub enum Step {
    Deref,
    Field(String),
    /// A field that glam may reach through `Deref`.
    GlamField(String),
    Element(usize),
    SliceElement,
    /// `Index<usize>` of a vector.
    Lane(usize),
    /// `Index<u32>` of a generated struct.
    Key,
    /// `Deref` of a generated struct.
    Target,
}

impl Place {
    /// Whether a trait's method finds it, which borrows the whole at once.
    pub fn is_overloaded(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::GlamField(_) | Step::Lane(_) | Step::Key | Step::Target))
    }
}

/// The ways into a value, each with the type that it leads to.
pub fn steps(ty: &Ty) -> Vec<(Step, Ty)> {
    let field = |name: &dyn ToString, ty: &Ty| (Step::Field(name.to_string()), ty.clone());
    let vector = |lane: Ty, length| Ty::Vector(lane.into(), length);
    match ty {
        Ty::Ref(_, referent) => vec![(Step::Deref, (**referent).clone())],
        Ty::Tuple(parts) => parts.iter().enumerate().map(|(index, part)| field(&index, part)).collect(),
        Ty::Array(element, length) => vec![(Step::Element(*length), (**element).clone())],
        Ty::Slice(Fill::NotEmpty, element) => vec![(Step::SliceElement, (**element).clone())],
        Ty::Vector(lane, length) => {
            let named = "xyzw".chars().take(*length).map(|name| Step::GlamField(name.into()));
            named.chain([Step::Lane(*length)]).map(|step| (step, (**lane).clone())).collect()
        }
        Ty::Matrix(side) => "xyzw"
            .chars()
            .take(*side)
            .map(|name| (Step::GlamField(format!("{name}_axis")), vector(Ty::F32, *side)))
            .collect(),
        Ty::Declared(declared) if !declared.is_enum => {
            let fields = declared.variants[0].fields.iter().map(|(name, ty)| field(name, ty));
            let overloads = [(Step::Key, &declared.indexed), (Step::Target, &declared.target)];
            fields.chain(overloads.into_iter().filter_map(|(step, ty)| Some((step, ty.clone()?)))).collect()
        }
        Ty::Input => [("a", Ty::F32), ("b", Ty::F32), ("i", Ty::I32), ("u", Ty::U32)]
            .map(|(name, lane)| field(&name, &vector(lane, 4)))
            .into(),
        _ => Vec::new(),
    }
}

impl Generator {
    /// One of the places that allow `access` and pass `test`. Recent variables and short paths are likelier.
    pub fn find_place(&mut self, access: Access, mut test: impl FnMut(&Place) -> bool) -> Option<Place> {
        let count = self.scope.variables.len();
        let roots = (0..count).filter(|&root| self.scope.allows(root, access));
        let mut pending: Vec<_> = roots
            .map(|root| {
                let variable = &self.scope.variables[root];
                let weight = if root + 3 >= count { 300 } else { 100 } * if variable.is_mut { 2 } else { 1 };
                let (ty, is_writable) = (variable.ty.clone(), variable.is_mut);
                (weight, Place { root, ty, steps: Vec::new(), is_writable, is_behind_shared: false })
            })
            .collect();
        let mut found = Vec::new();
        while let Some((weight, place)) = pending.pop() {
            let steps = steps(&place.ty);
            let share = weight / steps.len().max(1) + 1;
            for (step, ty) in steps {
                let mut inner = Place { ty, ..place.clone() };
                if let Ty::Ref(access, _) = place.ty {
                    inner.is_behind_shared |= access == Access::Read;
                    inner.is_writable = !inner.is_behind_shared;
                }
                inner.steps.push(step);
                pending.push((share, inner));
            }
            if (access == Access::Read || place.is_writable) && test(&place) {
                found.push((weight, place));
            }
        }
        self.dice.weighted(found)
    }

    /// Writes a place out, with indices that are in bounds. Where Rust allows, they may change the variable.
    pub fn spell_place(&mut self, place: &Place, access: Access) -> String {
        self.scope.touch(place.root, access);
        let variable = &self.scope.variables[place.root];
        let (name, can_be_reassigned) = (variable.name.clone(), !variable.sources.is_empty());
        let is_slice = place.steps.iter().any(|step| matches!(step, Step::SliceElement));
        self.scoped(|this| {
            if place.is_overloaded() {
                this.scope.lend(place.root, access);
            } else if is_slice || can_be_reassigned {
                this.scope.lend(place.root, Access::Read);
            }
            this.spell_steps(name, &place.steps)
        })
    }

    pub fn spell_steps(&mut self, mut text: String, steps: &[Step]) -> String {
        for (position, step) in steps.iter().enumerate() {
            let is_implied = steps.get(position + 1).is_some_and(|next| !matches!(next, Step::Deref | Step::Target));
            text = match step {
                Step::Deref if is_implied && self.dice.percent(80) => text,
                Step::Deref | Step::Target => format!("(*{text})"),
                Step::Field(name) | Step::GlamField(name) => format!("{text}.{name}"),
                Step::Element(length) | Step::Lane(length) => format!("{text}[{}]", self.index(*length)),
                Step::SliceElement if self.is_spent() && self.dice.percent(50) => format!("{text}[0]"),
                Step::SliceElement => format!("{text}[{} % {text}.len()]", self.data(&Ty::Usize)),
                Step::Key => format!("{text}[{}]", self.data(&Ty::U32)),
            };
        }
        text
    }

    /// A `usize` below `length`.
    pub fn index(&mut self, length: usize) -> String {
        // Or indices would have indices for ever, where all numbers are in arrays.
        let choices = if self.depth > self.max_depth + 1 { 4 } else { 10 };
        match self.dice.below(choices) {
            0..=2 => self.dice.below(length).to_string(),
            3..=5 => format!("({} % {length}) as usize", self.data(&Ty::U32)),
            6 => format!("({} & {}) as usize", self.data(&Ty::I32), length - 1),
            7 => format!("{}.min({})", self.data(&Ty::Usize), length - 1),
            8 => format!("{}.clamp(0, {}) as usize", self.data(&Ty::I32), length - 1),
            _ => format!("{} % {length}", self.data(&Ty::Usize)),
        }
    }

    /// Writes a place out, and keeps it borrowed.
    pub fn lend_place(&mut self, place: &Place, access: Access) -> String {
        let text = self.spell_place(place, access);
        self.scope.lend(place.root, access);
        text
    }

    /// A reference to a place, or to a range of one, in a variable that passes `is_source`.
    pub fn borrow(&mut self, access: Access, referent: &Ty, is_source: &dyn Fn(usize) -> bool) -> Option<String> {
        let fits = |ty: &Ty| match (referent, ty) {
            (Ty::Slice(_, wanted), Ty::Array(element, _) | Ty::Slice(Fill::NotEmpty, element)) => wanted == element,
            _ => referent == ty,
        };
        let place = self.find_place(access, |place| is_source(place.root) && fits(&place.ty))?;
        let text = self.lend_place(&place, access);
        let range = if let Ty::Slice(fill, _) = referent { self.range(*fill, &place.ty) } else { String::new() };
        Some(format!("({}{text}{range})", access.borrow()))
    }

    /// Brackets that slice an array or slice.
    pub fn range(&mut self, fill: Fill, whole: &Ty) -> String {
        let spare = usize::from(fill == Fill::MaybeEmpty);
        let range = match (whole, self.dice.below(8)) {
            (Ty::Array(_, length), 0 | 1) => format!("({})..", self.index(length + spare)),
            (Ty::Array(_, length), 2) => format!("..=({})", self.index(*length)),
            (Ty::Array(_, length), 3) if spare == 1 => format!("..({})", self.index(length + 1)),
            (Ty::Array(_, length), 4) => {
                let end = self.dice.between(1, *length);
                format!("({})..{end}", self.index(end + spare))
            }
            (Ty::Slice(Fill::NotEmpty, _), 0..=2) => if spare == 1 { "1.." } else { "..1" }.to_owned(),
            _ => "..".to_owned(),
        };
        format!("[{range}]")
    }
}
