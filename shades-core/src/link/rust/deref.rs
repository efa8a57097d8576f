//! The user's impls of `Deref`. Rust goes through one unasked wherever the type at hand will not do.

use super::type_name::part_names;
use super::{Access, Way};
use crate::graph::{Fact, FactId, Function, NodeId, Param, Passing, Type};
use crate::ir::{ExprId, Ty};
use crate::link::value::{Through, Val};
use crate::link::{Flow, LibraryTypes, Linker};

pub(super) const UNSEEN_DEREF: &str = "a shader cannot see the `Deref` that this goes through; put `#[shader]` on the `impl`, \
    and give the type itself the bounds that the `impl` has";
const UNSEEN_WRITE: &str = "a shader cannot see the `IndexMut` or `DerefMut` that this writes through; put `#[shader]` on \
    the `impl`, and give the type itself the bounds that the `impl` has";

const UNKNOWN_PARAMETERS: &str =
    "a shader cannot tell whether this argument goes through `Deref`; call the closure itself, as in `(*wrapper)(..)`";
const LATE_TARGET: &str = "a shader cannot see that an earlier branch or element goes through `Deref` to reach the type \
    of this one; write `&*wrapper` there";

impl Linker {
    /// `*operand`
    pub(super) fn dereference(&mut self, operand: NodeId, fact: Option<FactId>, access: Access) -> Flow<Val> {
        self.referent(operand, fact, access).map(|referent| self.current(referent))
    }

    /// Likewise, but a cell is not read.
    pub(super) fn referent(&mut self, operand: NodeId, fact: Option<FactId>, access: Access) -> Flow<Val> {
        let operand = self.val_for(operand, None, access)?;
        let reference = match fact.map(|fact| self.frame.function.fact(fact)) {
            Some(Fact::Methods(methods)) => self.call_deref(methods, operand, access)?,
            _ => operand,
        };
        Ok(self.deref(reference))
    }

    fn call_deref(&mut self, methods: &'static [Option<Fact>], wrapper: Val, access: Access) -> Flow<Val> {
        let method = self.accessor(methods, wrapper, access)?;
        self.call_fact(method, &[wrapper])
    }

    /// Which of `deref` and `deref_mut`, or of `index` and `index_mut`, Rust calls on `base`.
    pub(super) fn accessor(
        &mut self,
        methods: &'static [Option<Fact>],
        base: Val,
        access: Access,
    ) -> Flow<&'static Fact> {
        let writes = access == Access::Write && self.opened(base).1 != Through::Shared;
        match &methods[usize::from(writes)] {
            Some(method) => Ok(method),
            None => self.unsupported(UNSEEN_WRITE),
        }
    }

    fn deref_methods(&self, val: Val) -> Option<&'static [Option<Fact>]> {
        match self.implicit_impl(self.type_of(val), Way::Deref) {
            Some(Fact::Methods(methods)) => Some(methods),
            _ => None,
        }
    }

    /// As [`Self::auto_deref`], where nothing tells whether Rust takes a `&mut`. It can if there is a `DerefMut`.
    #[cold]
    pub(in crate::link) fn mutable_target(&mut self, wrapper: Val) -> Flow<Val> {
        let is_mutable = self.deref_methods(wrapper).is_some_and(|methods| methods[1].is_some());
        self.auto_deref(wrapper, if is_mutable { Access::Write } else { Access::Read })
    }

    /// A reference to the target of `wrapper`, which rustc has found to have one.
    #[cold]
    pub(in crate::link) fn auto_deref(&mut self, wrapper: Val, access: Access) -> Flow<Val> {
        let Some(methods) = self.deref_methods(wrapper) else { return self.unsupported(UNSEEN_DEREF) };
        self.spend(1)?;
        self.call_deref(methods, wrapper, access)
    }

    /// What `base` leads to that has this impl of `Index`.
    #[cold]
    pub(super) fn indexed_target(&mut self, mut base: Val, implementation: Option<&Fact>, access: Access) -> Flow<Val> {
        let owner = match implementation {
            Some(Fact::Methods([Some(Fact::Function(index)), ..])) => index().params[0].ty,
            _ => None,
        };
        let owner = owner.map_or(Ty::UNIT, |owner| self.module.types.intern(owner));
        while self.type_of(base) != owner && self.is_wrapper(base) {
            base = self.auto_deref(base, access)?;
        }
        Ok(base)
    }

    /// The number that a receiver leads to.
    #[cold]
    pub(super) fn number_behind(&mut self, mut value: ExprId) -> Flow<ExprId> {
        while !self.ty(value).is_numeric() {
            value = self.auto_deref(Val::Value(value), Access::Read).and_then(|target| self.value(target))?;
        }
        Ok(value)
    }

    /// Turns a reference to a wrapper into one to `wanted`, if it leads there.
    #[cold]
    pub(super) fn coerce_to(&mut self, mut val: Val, wanted: Ty) -> Flow<Val> {
        let through = self.peel_from(val, Through::Nothing).1;
        let access = if through == Through::Mutable { Access::Write } else { Access::Read };
        while self.is_wrapper(val)
            && wanted != Ty::TRANSIENT
            && !self.module.types.is_or_refers_to(wanted, self.type_of(val))
        {
            val = self.auto_deref(val, access)?;
        }
        Ok(val)
    }

    /// `val` where rustc expects a type, and so may have gone through `Deref`, or made a `&` of a `&mut` or a slice of an array.
    #[inline(always)]
    pub(in crate::link) fn as_expected(&mut self, val: Val, expected: Option<Ty>) -> Flow<Val> {
        let lent = |linker: &mut Self, val| match (val, expected) {
            (Val::Mutable(_), Some(wanted)) => linker.lent_as(val, wanted),
            _ => Ok(val),
        };
        let val = lent(self, val)?;
        let val = match expected {
            // The target may be a `&mut` in its turn.
            Some(wanted) if self.module.types.has_wrappers => {
                self.coerce_to(val, wanted).and_then(|it| lent(self, it))?
            }
            _ => val,
        };
        match expected {
            Some(wanted) if !wanted.is_numeric() => self.as_slice_if_declared(val, wanted),
            _ => Ok(val),
        }
    }

    #[inline]
    pub(in crate::link) fn is_wrapper(&self, val: Val) -> bool {
        !self.type_of(val).is_numeric() && self.deref_methods(val).is_some()
    }

    /// Refuses a `later` branch or element whose type Rust has reached from an `earlier` one through `Deref`.
    pub(in crate::link) fn check_not_dereferenced(&mut self, earlier: Ty, later: Val) -> Flow<()> {
        let is_target = earlier != self.type_of(later) && self.implicit_impl(earlier, Way::Deref).is_some();
        if is_target && !self.is_absent(later) { self.unsupported(LATE_TARGET) } else { Ok(()) }
    }

    /// Coerces the arguments from `first` on that are wrappers.
    #[cold]
    pub(super) fn coerce_arguments(&mut self, function: &Function, types: LibraryTypes, first: usize) -> Flow<()> {
        for (index, param) in function.params.iter().enumerate() {
            let Param { passing, ty: Some(ty), .. } = *param else { continue };
            let is_by_value = passing == Passing::Receiver && !param.is_lent();
            if matches!(ty, Type::Transient) && function.is_library() && passing != Passing::Receiver {
                self.operands[first + index] = self.iterator_behind(self.operands[first + index])?;
            }
            // A method of `Option` or of slices names no type, and its receiver is no wrapper.
            let wanted = match ty {
                Type::This if index == 0 => types.this,
                Type::Named(name) if passing != Passing::Receiver => self.module.types.reference(name()),
                _ => self.resolve_in(ty, types),
            };
            // The library's `Self` and `Output` are `()` where the call has not said what they are.
            if self.is_wrapper(self.operands[first + index]) && (passing != Passing::Plain || wanted != Ty::UNIT) {
                let wrapper = self.operands[first + index];
                let target = self.coerce_to(wrapper, wanted)?;
                // The wrapper itself has been passed already, and may be a `&mut` to an iterator.
                let is_copied = is_by_value && self.type_of(target) != self.type_of(wrapper);
                self.operands[first + index] = if is_copied { self.owned(self.peel(target))? } else { target };
            }
        }
        Ok(())
    }

    /// Coerces the operands from `first` on to the parameters of a closure or function value.
    #[cold]
    pub(super) fn coerce_for_value(&mut self, params: FactId, first: usize) -> Flow<()> {
        match self.type_name(Some(params)) {
            Some(names) => self.coerce_to_names(names, first),
            None if (first..self.operands.len()).any(|index| self.is_wrapper(self.operands[index])) => {
                self.unsupported(UNKNOWN_PARAMETERS)
            }
            None => Ok(()),
        }
    }

    /// Coerces the operands from `first` on to the fields of the tuple that has this name.
    #[cold]
    pub(super) fn coerce_to_names(&mut self, tuple: &'static str, first: usize) -> Flow<()> {
        for (index, name) in (first..self.operands.len()).zip(part_names(tuple)) {
            self.operands[index] = self.coerce_by_name(self.operands[index], name)?;
        }
        Ok(())
    }

    /// Coerces the operands from `first` on to the members of `ty`.
    #[cold]
    pub(super) fn coerce_members(&mut self, ty: Ty, first: usize) -> Flow<()> {
        for index in first..self.operands.len() {
            if let Some(member) = self.module.types.members(ty).get(index - first) {
                self.operands[index] = self.as_expected(self.operands[index], Some(member.ty))?;
            }
        }
        Ok(())
    }

    /// Refuses an argument of another type than its parameter's, which only an unseen `Deref` can cause.
    pub(super) fn check_arguments(&mut self, function: &Function, first: usize) -> Flow<()> {
        for (index, param) in function.params.iter().enumerate() {
            let given = self.type_of(self.operands[first + index]);
            let types = &self.module.types;
            if given.is_numeric() || types.members(given).is_empty() || types.is_inclusive_range(given).is_some() {
                continue;
            }
            let Some(described) = param.ty else { continue };
            let declared = self.module.types.intern(described);
            if declared != given && !self.module.types.is_transient(declared) {
                return self.unsupported(UNSEEN_DEREF);
            }
        }
        Ok(())
    }
}
