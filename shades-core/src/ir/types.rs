//! Interned types.

use super::Run;
use crate::graph::{Handle, Impls, Scalar, Type, Variant};
use crate::hash::Map;
use crate::witness::{OPTION_VARIANTS, RANGES};
use core::any::TypeId;

/// Equal types have equal numbers. The built-in ones are fixed, and a composite follows its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty(pub u32);

impl Ty {
    pub const F32: Self = Self::vector(Scalar::F32, 1);
    pub const VEC4: Self = Self::vector(Scalar::F32, 4);
    pub const I32: Self = Self::vector(Scalar::I32, 1);
    pub const U32: Self = Self::vector(Scalar::U32, 1);
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);
    const FIRST_MATRIX: u32 = 16;
    pub const UNIT: Self = Self(19);
    /// See [`Type::Transient`]. It has no data.
    pub const TRANSIENT: Self = Self(20);
    pub const FIRST_COMPOSITE: u32 = 21;

    /// A vector, or for one lane a scalar.
    #[inline]
    pub const fn vector(scalar: Scalar, lanes: u32) -> Self {
        Self(scalar as u32 * 4 + lanes - 1)
    }

    #[inline]
    pub const fn matrix(columns: u32) -> Self {
        Self(Self::FIRST_MATRIX + columns - 2)
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        self.0 & !12 == 0
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        self.0 < Self::FIRST_MATRIX && !self.is_scalar()
    }

    #[inline]
    pub fn is_matrix(self) -> bool {
        self.0 >= Self::FIRST_MATRIX && self.0 < Self::UNIT.0
    }

    /// Whether it is a scalar, vector or matrix.
    #[inline]
    pub fn is_numeric(self) -> bool {
        self.0 < Self::UNIT.0
    }

    /// What a numeric type is made of.
    #[inline]
    pub fn scalar(self) -> Scalar {
        match self.0 / 4 % 4 {
            0 => Scalar::F32,
            1 => Scalar::I32,
            2 => Scalar::U32,
            _ => Scalar::Bool,
        }
    }

    /// The lanes or columns of a numeric type.
    #[inline]
    pub fn lanes(self) -> u32 {
        if self.0 < Self::FIRST_MATRIX { self.0 % 4 + 1 } else { self.0 - Self::FIRST_MATRIX + 2 }
    }

    /// One scalar of a numeric type.
    #[inline]
    pub fn lane(self) -> Self {
        Self::vector(self.scalar(), 1)
    }

    /// A scalar or vector of the same width.
    #[inline]
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        Self::vector(scalar, self.lanes())
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        self.0 >= Self::I32.0 && self.0 < Self::BOOL.0
    }

    /// Whether it is an `f32`, or a vector or matrix of them.
    #[inline]
    pub fn is_float(self) -> bool {
        self.0 < Self::I32.0 || self.is_matrix()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// A scalar, vector or matrix, or something that only the linker holds.
    Simple,
    Handle(Handle),
    /// The integer that it holds. It is never copied, so it is transient although it has data.
    Atomic(Ty),
    Array(Ty, u32),
    Slice(Ty),
    Record(Record),
}

/// A struct, tuple or enum.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    /// Empty for a tuple.
    pub name: &'static str,
    /// An enum has its tag, and then the fields of all its variants.
    pub members: Run,
    /// Empty unless it is an enum.
    pub variants: &'static [Variant],
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub name: &'static str,
    pub ty: Ty,
    /// Its position in the output, which leaves out members without data.
    pub position: Option<u32>,
}

impl Member {
    /// The name of a member that only takes room. No Rust field can have it.
    pub const PADDING: &str = "0_pad";
}

struct Composite {
    key: Key,
    shape: Shape,
    has_data: bool,
    has_array: bool,
    scalars: u32,
    is_transient: bool,
    impls: &'static Impls,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Named(TypeId),
    /// What stands for its `TypeId`, and its name. See [`Impls::holds_transients`].
    Holder(Ty, &'static str),
    Array(Ty, u32),
    Slice(Ty),
    Option(Ty),
    /// The type of the bounds, whether there is a start, and whether the end is included.
    Range(Ty, bool, bool),
    OpenRange,
    Handle(Handle),
    Atomic(Scalar),
    /// The name of the type behind it. Like [`Ty::TRANSIENT`], it has no data.
    Reference(&'static str),
    /// A shorter tuple, and one more field.
    Tuple(Ty, Ty),
}

#[derive(Default)]
pub(crate) struct Types {
    composites: Vec<Composite>,
    members: Vec<Member>,
    /// The composites after the first [`SEARCHED`].
    interned: Map<Key, Ty>,
    /// Whether any struct has an `#[offset(..)]`.
    pub has_fixed_offsets: bool,
    /// Whether any type so far has a `Deref`.
    pub has_wrappers: bool,
}

/// Most programs have no more composite types than this, and a search among so few is quicker than a hash.
const SEARCHED: usize = 12;

const POSITIONS: [&str; 12] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"];

impl Types {
    /// The most fields that a tuple can have, as for std's own traits.
    pub const MAX_TUPLE: usize = POSITIONS.len();

    pub fn count(&self) -> usize {
        Ty::FIRST_COMPOSITE as usize + self.composites.len()
    }

    pub fn composites(&self) -> impl DoubleEndedIterator<Item = Ty> + use<> {
        (Ty::FIRST_COMPOSITE..self.count() as u32).map(Ty)
    }

    #[inline]
    fn composite(&self, ty: Ty) -> Option<&Composite> {
        self.composites.get(ty.0.wrapping_sub(Ty::FIRST_COMPOSITE) as usize)
    }

    #[inline]
    pub fn shape(&self, ty: Ty) -> Shape {
        match self.composite(ty) {
            Some(composite) => composite.shape,
            None if ty == Ty::UNIT => Shape::Record(Record { name: "", members: Run::default(), variants: &[] }),
            None => Shape::Simple,
        }
    }

    /// The members of a record. Other types have none.
    #[inline]
    pub fn members(&self, ty: Ty) -> &[Member] {
        match self.composite(ty) {
            Some(Composite { shape: Shape::Record(record), .. }) => &self.members[record.members.indices()],
            _ => &[],
        }
    }

    /// The members that reach the output.
    pub fn data_members(&self, ty: Ty) -> impl Iterator<Item = &Member> {
        self.members(ty).iter().filter(|member| member.position.is_some())
    }

    pub fn variants(&self, ty: Ty) -> &'static [Variant] {
        match self.shape(ty) {
            Shape::Record(record) => record.variants,
            _ => &[],
        }
    }

    /// The variant that `?` goes on with, if this is an `Option`, a `Result` or a `ControlFlow`.
    pub fn success(&self, ty: Ty) -> Option<usize> {
        match self.shape(ty) {
            _ if self.impls(ty).are_own() => None,
            Shape::Record(Record { name: "Option", .. }) => Some(1),
            Shape::Record(Record { name: "Result" | "ControlFlow", .. }) => Some(0),
            _ => None,
        }
    }

    /// `None` unless it is a range with an end.
    pub fn is_inclusive_range(&self, ty: Ty) -> Option<bool> {
        if let Key::Range(_, _, inclusive) = self.composite(ty)?.key { Some(inclusive) } else { None }
    }

    pub fn impls(&self, ty: Ty) -> &'static Impls {
        self.composite(ty).map_or(Impls::NONE, |composite| composite.impls)
    }

    /// Whether `wanted` is `ty`, or a [`Self::reference`] to it.
    pub fn is_or_refers_to(&self, wanted: Ty, ty: Ty) -> bool {
        let Some(mut name) = self.reference_name(wanted) else { return wanted == ty };
        while let Some(behind) = name.strip_prefix("&mut ").or_else(|| name.strip_prefix('&')) {
            name = behind;
        }
        wanted == ty || name == (self.impls(ty).name)()
    }

    /// Whether a value of this type can be a `&mut`. The library has `()` for a type that it does not know.
    pub fn may_be_lent(&self, ty: Ty) -> bool {
        ty == Ty::TRANSIENT || ty == Ty::UNIT || self.reference_name(ty).is_some()
    }

    /// The name that `ty` was made from, if it is a [`Self::reference`].
    pub fn reference_name(&self, ty: Ty) -> Option<&'static str> {
        if let Key::Reference(name) = self.composite(ty)?.key { Some(name) } else { None }
    }

    /// A reference that only the linker holds, from the name of its type.
    pub fn reference(&mut self, name: &'static str) -> Ty {
        self.get_or_add(Key::Reference(name), |_| Shape::Simple)
    }

    /// What indexing gives, and how many there are unless that is up to a buffer.
    #[inline]
    pub fn element(&self, ty: Ty) -> Option<(Ty, Option<u32>)> {
        match self.shape(ty) {
            Shape::Array(element, len) => Some((element, Some(len))),
            Shape::Slice(element) => Some((element, None)),
            _ if ty.is_vector() => Some((ty.lane(), Some(ty.lanes()))),
            _ if ty.is_matrix() => Some((Ty::vector(Scalar::F32, ty.lanes()), Some(ty.lanes()))),
            _ => None,
        }
    }

    #[inline]
    pub fn has_data(&self, ty: Ty) -> bool {
        ty.is_numeric() || self.composite(ty).is_some_and(|composite| composite.has_data)
    }

    /// The texture, image or sampler that the type is, or that it is an array of.
    #[inline]
    pub fn handle(&self, ty: Ty) -> Option<Handle> {
        let own = if let Shape::Array(element, _) = self.composite(ty)?.shape { element } else { ty };
        if let Shape::Handle(handle) = self.composite(own)?.shape { Some(handle) } else { None }
    }

    /// How many scalars a value has, saturating. A run-time array counts as none.
    pub fn scalars(&self, ty: Ty) -> u32 {
        match self.composite(ty) {
            Some(composite) => composite.scalars,
            None if ty.is_numeric() => ty.lanes() * if ty.is_matrix() { ty.lanes() } else { 1 },
            None => 0,
        }
    }

    pub fn has_array(&self, ty: Ty) -> bool {
        self.composite(ty).is_some_and(|composite| composite.has_array)
    }

    /// Whether some of a value of this type cannot be kept in a variable.
    #[inline]
    pub fn is_transient(&self, ty: Ty) -> bool {
        self.composite(ty).map_or(ty.0 >= Ty::TRANSIENT.0, |composite| composite.is_transient)
    }

    #[inline]
    pub fn intern(&mut self, described: &Type) -> Ty {
        match *described {
            Type::Scalar(scalar) => Ty::vector(scalar, 1),
            Type::Vector(scalar, lanes) => Ty::vector(scalar, lanes.into()),
            Type::Matrix(columns) => Ty::matrix(columns.into()),
            Type::Tuple([]) => Ty::UNIT,
            _ => self.intern_composite(described),
        }
    }

    fn intern_composite(&mut self, described: &Type) -> Ty {
        let (id, name, tag, variants, impls) = match *described {
            Type::Handle(handle) => return self.get_or_add(Key::Handle(handle), |_| Shape::Handle(handle)),
            Type::Atomic(scalar) => {
                return self.get_or_add(Key::Atomic(scalar), |_| Shape::Atomic(Ty::vector(scalar, 1)));
            }
            Type::Array(element, len) => {
                let element = self.intern(element);
                return self.array(element, len.try_into().unwrap_or(u32::MAX));
            }
            Type::Slice(element) => {
                let element = self.intern(element);
                return self.get_or_add(Key::Slice(element), |_| Shape::Slice(element));
            }
            Type::Tuple(fields) => {
                return fields.iter().fold(Ty::UNIT, |tuple, field| {
                    let field = self.intern(field.ty);
                    self.extend_tuple(tuple, field)
                });
            }
            Type::Struct(record) if let Some(kind) = RANGES.iter().position(|&id| id == record.id) => {
                let bound = self.intern(record.fields[0].ty);
                return self.range(bound, record.fields.len() == 2, kind % 2 == 1);
            }
            Type::Struct(record) => {
                self.has_fixed_offsets |= !record.offsets.is_empty();
                (record.id, record.name, None, &[][..], record.impls)
            }
            Type::Enum(choice) => match choice.id {
                Some(id) => (id, choice.name, Some(choice), choice.variants, choice.impls),
                None => {
                    let payload = self.intern(choice.fields[0].ty);
                    return self.option(payload);
                }
            },
            Type::Mutable(name) => return self.reference(name()),
            _ => return Ty::TRANSIENT,
        };
        let key = if impls.holds_transients { self.holder_key(id, impls) } else { Key::Named(id) };
        let ty = self.get_or_add(key, |types| {
            // A record's members lie side by side, so any records among them are added first.
            let is_number = |ty: &Type| matches!(ty, Type::Scalar(_) | Type::Vector(..) | Type::Matrix(_));
            described.fields().iter().filter(|field| !is_number(field.ty)).for_each(|field| _ = types.intern(field.ty));
            let start = types.members.len();
            let mut add = |name, ty| {
                let ty = types.intern(ty);
                types.add_member(name, ty);
            };
            tag.into_iter().for_each(|choice| add("tag", choice.tag()));
            described.fields().iter().for_each(|field| add(field.name, field.ty));
            types.has_wrappers |= impls.deref.is_some();
            types.record(name, start, variants)
        });
        self.composites[(ty.0 - Ty::FIRST_COMPOSITE) as usize].impls = impls;
        ty
    }

    #[cold]
    fn holder_key(&mut self, id: TypeId, impls: &Impls) -> Key {
        Key::Holder(self.get_or_add(Key::Named(id), |_| Shape::Simple), (impls.name)())
    }

    pub fn array(&mut self, element: Ty, len: u32) -> Ty {
        self.get_or_add(Key::Array(element, len), |_| Shape::Array(element, len))
    }

    pub fn option(&mut self, payload: Ty) -> Ty {
        self.get_or_add(Key::Option(payload), |types| {
            let start = types.members.len();
            types.add_member("tag", Ty::U32);
            types.add_member("0", payload);
            types.record("Option", start, OPTION_VARIANTS)
        })
    }

    pub fn range(&mut self, bound: Ty, has_start: bool, inclusive: bool) -> Ty {
        self.get_or_add(Key::Range(bound, has_start, inclusive), |types| {
            let start = types.members.len();
            ["start", "end"].into_iter().skip((!has_start).into()).for_each(|name| types.add_member(name, bound));
            let names = if has_start { ["Range", "RangeInclusive"] } else { ["RangeTo", "RangeToInclusive"] };
            types.record(names[usize::from(inclusive)], start, &[])
        })
    }

    /// `start..`, where that is no plain data.
    pub fn open_range(&mut self) -> Ty {
        self.get_or_add(Key::OpenRange, |types| {
            let start = types.members.len();
            types.add_member("start", Ty::TRANSIENT);
            types.record("RangeFrom", start, &[])
        })
    }

    /// `tuple` must have fewer than [`Self::MAX_TUPLE`] fields.
    pub fn extend_tuple(&mut self, tuple: Ty, field: Ty) -> Ty {
        self.get_or_add(Key::Tuple(tuple, field), |types| {
            let (start, shorter) = (types.members.len(), types.members(tuple).len());
            for (index, name) in POSITIONS.into_iter().enumerate().take(shorter + 1) {
                types.add_member(name, types.members(tuple).get(index).map_or(field, |member| member.ty));
            }
            types.record("", start, &[])
        })
    }

    /// Gives a struct other members. What refers to the old ones by position is for the caller to mend.
    pub fn replace_members(&mut self, ty: Ty, members: &[(&'static str, Ty)]) {
        let (Shape::Record(old), start) = (self.shape(ty), self.members.len()) else { return };
        members.iter().for_each(|&(name, ty)| self.add_member(name, ty));
        self.composites[(ty.0 - Ty::FIRST_COMPOSITE) as usize].shape = self.record(old.name, start, old.variants);
    }

    /// How many of OpenGL's uniform locations a value takes: one for each scalar, vector and matrix.
    pub fn uniform_locations(&self, ty: Ty) -> u32 {
        match self.shape(ty) {
            Shape::Array(element, len) => self.uniform_locations(element).saturating_mul(len),
            _ if ty.is_numeric() => 1,
            _ => self.data_members(ty).fold(0, |all, member| all.saturating_add(self.uniform_locations(member.ty))),
        }
    }

    fn add_member(&mut self, name: &'static str, ty: Ty) {
        if self.members.is_empty() {
            self.members.reserve(32);
        }
        self.members.push(Member { name, ty, position: None });
    }

    /// A record of the members from `start` on.
    fn record(&mut self, name: &'static str, start: usize, variants: &'static [Variant]) -> Shape {
        let mut positions = 0..;
        for index in start..self.members.len() {
            self.members[index].position = if self.has_data(self.members[index].ty) { positions.next() } else { None };
        }
        Shape::Record(Record { name, members: Run::since(start, &self.members), variants })
    }

    /// Inlined, so that the search is for one kind of key.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get_or_add(&mut self, key: Key, shape: impl FnOnce(&mut Self) -> Shape) -> Ty {
        match self.composites.iter().take(SEARCHED).position(|own| own.key == key) {
            Some(index) => Ty(Ty::FIRST_COMPOSITE + index as u32),
            None if self.composites.len() > SEARCHED
                && let Some(&ty) = self.interned.get(&key) =>
            {
                ty
            }
            None => {
                let shape = shape(self);
                self.add(key, shape)
            }
        }
    }

    fn add(&mut self, key: Key, shape: Shape) -> Ty {
        let (has_data, has_array, is_transient, scalars) = match shape {
            Shape::Array(element, len) => (
                len > 0 && self.has_data(element),
                true,
                self.is_transient(element),
                self.scalars(element).saturating_mul(len),
            ),
            Shape::Slice(element) => (self.has_data(element), true, true, 0),
            Shape::Record(record) => self.members[record.members.indices()].iter().fold(
                (false, false, false, 0),
                |(has_data, has_array, is_transient, scalars), &Member { ty, .. }| {
                    (
                        has_data | self.has_data(ty),
                        has_array | self.has_array(ty),
                        is_transient | self.is_transient(ty),
                        self.scalars(ty).saturating_add(scalars),
                    )
                },
            ),
            Shape::Handle(_) | Shape::Simple => (false, false, true, 0),
            Shape::Atomic(_) => (true, false, true, 0),
        };
        let ty = Ty(self.count() as u32);
        if self.composites.is_empty() {
            self.composites.reserve(SEARCHED);
        } else if self.composites.len() >= SEARCHED {
            self.interned.insert(key, ty);
        }
        self.composites.push(Composite { key, shape, has_data, has_array, scalars, is_transient, impls: Impls::NONE });
        ty
    }
}
