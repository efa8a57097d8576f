//! Finds the variant that a pattern or constructor names.

use crate::error::ErrorKind;
use crate::graph::{Fact, Which, last_segment};
use crate::ir::Ty;
use crate::link::value::Val;
use crate::link::{Flow, Linker};
use core::ops::Range;

pub(super) const NOT_A_VARIANT: &str = "a shader takes this name for a variant; give the constant an upper-case name";
const UNTESTED: &str = "a shader cannot tell imported variants apart if they hold references; write `Enum::Variant`";

impl Linker {
    /// The variant of `ty`, unless it is no enum, and the members that go with it. `field` is one that it must have.
    #[inline]
    pub(super) fn variant(&mut self, ty: Ty, which: Which, field: Option<&str>) -> Flow<(Option<usize>, Range<usize>)> {
        if self.module.types.variants(ty).is_empty() {
            return Ok((None, 0..self.module.types.members(ty).len()));
        }
        let variant = self.variant_of_enum(ty, which, field)?;
        Ok((Some(variant), self.variant_members(ty, variant)))
    }

    /// Calls the function at `path`, which gives a `ty` and should be its constructor, on the operands from `first` on.
    pub(super) fn named_constructor(&mut self, ty: Ty, path: fn() -> &'static str, first: usize) -> Flow<Val> {
        let types = &self.module.types;
        if types.variants(ty).is_empty() && types.members(ty).first().is_none_or(|member| member.name == "0") {
            return self.assemble_operands(ty, first);
        }
        let name = last_segment(path());
        match types.variants(ty).iter().position(|variant| variant.name == name) {
            Some(variant) => self.variant_from(ty, variant, first),
            None => self.fail(ErrorKind::NotAShaderFunction(path())),
        }
    }

    fn variant_of_enum(&mut self, ty: Ty, which: Which, field: Option<&str>) -> Flow<usize> {
        let variants = self.module.types.variants(ty);
        match which {
            Which::Named(name) => variants
                .iter()
                .position(|variant| variant.name == name)
                .map_or_else(|| self.unsupported(NOT_A_VARIANT), Ok),
            Which::Only => Ok((0..variants.len()).find(|&variant| self.can_exist(ty, variant)).unwrap_or(0)),
            Which::Tested(fact) => {
                let Fact::Sampled(samples) = self.frame.function.fact(fact) else {
                    unreachable!("the macro wrote a test")
                };
                let mut unsampled = Vec::new();
                for variant in 0..variants.len() {
                    match samples.matches(variant) {
                        Some(true) => return Ok(variant),
                        Some(false) => {}
                        None => unsampled.push(variant),
                    }
                }
                let members = |&variant: &usize| &self.module.types.members(ty)[self.variant_members(ty, variant)];
                unsampled
                    .retain(|variant| field.is_none_or(|field| members(variant).iter().any(|it| it.name == field)));
                if let [only] = unsampled[..] { Ok(only) } else { self.unsupported(UNTESTED) }
            }
        }
    }

    fn can_exist(&self, ty: Ty, variant: usize) -> bool {
        let types = &self.module.types;
        types.members(ty)[self.variant_members(ty, variant)].iter().all(|member| self.has_values(member.ty))
    }

    fn has_values(&self, ty: Ty) -> bool {
        let types = &self.module.types;
        match (types.variants(ty).len(), types.element(ty)) {
            (0, Some((element, Some(1..)))) => self.has_values(element),
            (0, _) => types.members(ty).iter().all(|member| self.has_values(member.ty)),
            (1, _) if types.variants(ty)[0].name.is_empty() => false,
            (count, _) => (0..count).any(|variant| self.can_exist(ty, variant)),
        }
    }

    pub(super) fn variant_members(&self, ty: Ty, variant: usize) -> Range<usize> {
        let fields = &self.module.types.variants(ty)[variant].fields;
        fields.start + 1..fields.end + 1
    }
}
