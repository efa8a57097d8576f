//! Types, and the structs that declare them.

use super::Printer;
use super::names::Name;
use crate::graph::{Spelling, spell};
use crate::ir::{Shape, Ty};

static NUMERIC: [Spelling; 19] = [
    spell("float"),
    spell("vec2"),
    spell("vec3"),
    spell("vec4"),
    spell("int"),
    spell("ivec2"),
    spell("ivec3"),
    spell("ivec4"),
    spell("uint"),
    spell("uvec2"),
    spell("uvec3"),
    spell("uvec4"),
    spell("bool"),
    spell("bvec2"),
    spell("bvec3"),
    spell("bvec4"),
    spell("mat2"),
    spell("mat3"),
    spell("mat4"),
];

/// The member of a struct that stands in for an inner array.
pub(super) const ROW_MEMBER: &str = "items";

/// The position of a composite type among the others.
pub(super) fn index(ty: Ty) -> usize {
    ty.0.wrapping_sub(Ty::FIRST_COMPOSITE) as usize
}

impl Printer<'_> {
    #[inline]
    pub(super) fn as_struct(&self, ty: Ty) -> Option<(Name, usize)> {
        *self.structs.get(index(ty))?
    }

    /// A type as it stands alone: `float[3]`.
    #[inline]
    pub(super) fn ty(&mut self, ty: Ty) {
        self.innermost(ty);
        if !ty.is_numeric() {
            self.dimensions(ty);
        }
    }

    /// A type around a name: `float weights[3]`.
    #[inline]
    pub(super) fn typed_name(&mut self, ty: Ty, name: Name) {
        self.innermost(ty);
        self.push(" ");
        self.push_name(name);
        if !ty.is_numeric() {
            self.dimensions(ty);
        }
    }

    #[inline(always)]
    fn innermost(&mut self, ty: Ty) {
        if ty.is_numeric() { self.out.push_spelling(&NUMERIC[ty.0 as usize]) } else { self.innermost_of_composite(ty) }
    }

    fn innermost_of_composite(&mut self, ty: Ty) {
        match (self.as_struct(ty), self.module.types.shape(ty)) {
            (Some((name, _)), _) => self.push_name(name),
            (_, Shape::Array(element, _) | Shape::Slice(element)) if self.module.types.has_data(ty) => {
                self.innermost(element)
            }
            (_, Shape::Atomic(integer)) => self.innermost(integer),
            _ => self.push("void"),
        }
    }

    fn dimensions(&mut self, ty: Ty) {
        if self.as_struct(ty).is_none() && self.module.types.has_data(ty) {
            self.own_dimensions(ty);
        }
    }

    fn own_dimensions(&mut self, ty: Ty) {
        if let Shape::Array(element, _) | Shape::Slice(element) = self.module.types.shape(ty) {
            self.push("[");
            if let Shape::Array(_, len) = self.module.types.shape(ty) {
                self.decimal(len);
            }
            self.push("]");
            self.dimensions(element);
        }
    }

    /// Starts a constructor, and returns how many parentheses end it.
    pub(super) fn open_constructor(&mut self, ty: Ty) -> usize {
        self.ty(ty);
        self.push("(");
        if ty.is_numeric() {
            return 1;
        }
        match (self.as_struct(ty), self.module.types.shape(ty)) {
            (Some(_), Shape::Array(element, _)) => {
                self.innermost(element);
                self.own_dimensions(ty);
                self.push("(");
                2
            }
            _ => 1,
        }
    }

    pub(super) fn struct_definition(&mut self, ty: Ty) {
        // One that ends in a run-time array is a block.
        let is_block = self
            .module
            .types
            .members(ty)
            .last()
            .is_some_and(|last| matches!(self.module.types.shape(last.ty), Shape::Slice(_)));
        if let Some((name, _)) = self.as_struct(ty).filter(|_| !is_block) {
            self.push("\nstruct ");
            self.push_name(name);
            self.member_list(ty);
            self.push(";\n");
        }
    }

    /// The members of a struct, in their braces.
    pub(super) fn member_list(&mut self, ty: Ty) {
        let (_, members) = self.as_struct(ty).unwrap_or_default();
        self.push(" {\n");
        if let Shape::Array(element, _) = self.module.types.shape(ty) {
            self.push("    ");
            self.innermost(element);
            self.push(" ");
            self.push(ROW_MEMBER);
            self.own_dimensions(ty);
            self.push(";\n");
        }
        for (index, member) in
            self.module.types.members(ty).iter().enumerate().filter(|(_, member)| member.position.is_some())
        {
            self.push("    ");
            self.typed_name(member.ty, self.members[members + index]);
            self.push(";\n");
        }
        self.push("}");
    }
}
