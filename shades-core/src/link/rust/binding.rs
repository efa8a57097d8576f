//! Gives Rust's variables their meaning: a variable of the output, or just another name for something.

use super::pattern::Bound;
use crate::graph::{Binding, FactId, NodeId, Pattern, PatternId, VariableId};
use crate::ir::{ExprId, ExprKind, Facts, Ty, VarId};
use crate::link::value::{Slice, Through, Val};
use crate::link::{Flow, Linker};

impl Linker {
    #[inline(always)]
    pub(in crate::link) fn binding(&self, variable: VariableId) -> Val {
        self.bindings[(self.frame.bindings + variable) as usize]
    }

    #[inline]
    pub(super) fn set_binding(&mut self, variable: VariableId, val: Val) {
        self.bindings[(self.frame.bindings + variable) as usize] = val;
        self.fresh = None;
    }

    /// The variable of a pattern that is just `name` or `mut name`, and which of the two.
    #[inline]
    pub(in crate::link) fn plain_name(&self, pattern: PatternId) -> Option<(VariableId, bool)> {
        match self.frame.function.patterns.get(pattern) {
            Pattern::Bind(variable, binding @ (Binding::Value | Binding::Mutable), None) => {
                Some((variable, binding == Binding::Mutable))
            }
            _ => None,
        }
    }

    pub(in crate::link) fn let_binding(&mut self, pattern: PatternId, value: NodeId) -> Flow<()> {
        let Some((variable, mutable)) = self.plain_name(pattern) else {
            return self.subject(value, [pattern].into_iter()).and_then(|val| self.bind(pattern, val));
        };
        let val = self.owned_val(value, None)?;
        self.bind_name(Bound { variable, mutable, val })
    }

    /// `let name;`
    pub(super) fn declare(&mut self, variable: VariableId, ty: FactId) -> Flow<()> {
        let ty = self.type_fact(ty);
        if self.module.types.is_transient(ty) {
            let cell = self.cell(self.variable_home(variable), ty);
            self.set_binding(variable, Val::Cell(cell));
            return Ok(());
        }
        let place = self.mutable("", ty, None);
        self.name(place.read, variable);
        self.set_binding(variable, Val::Place(place));
        Ok(())
    }

    /// Binds the names of a pattern that has matched `val`.
    pub(in crate::link) fn bind(&mut self, pattern: PatternId, val: Val) -> Flow<()> {
        if let Some((variable, mutable)) = self.plain_name(pattern) {
            let val = self.owned(val)?;
            return self.bind_name(Bound { variable, mutable, val });
        }
        let is_lent = !matches!(val, Val::Value(_) | Val::Shared(_)) && self.lends_mutably(pattern);
        let val = if is_lent { self.writable(val)? } else { val };
        // The parts of a tuple that is written out go straight to their names, each used once.
        let is_built =
            |value: ExprId| matches!(self.module[value].kind, ExprKind::Construct(_)) && !self.ty(value).is_numeric();
        let val = match self.peel(val) {
            Val::Value(value) if is_built(value) || self.is_cheap(value) => val,
            _ => self.pin_val(val),
        };
        self.fresh = None;
        self.bound_names(pattern, val)?.into_iter().try_for_each(|name| self.bind_name(name))
    }

    /// As [`Self::bind`] for a parameter or an item, which owns even a `&` that it is given.
    pub(in crate::link) fn bind_param(&mut self, pattern: PatternId, val: Val) -> Flow<()> {
        let val = match val {
            Val::Shared(_) if self.lends_mutably(pattern) => self.writable(val)?,
            _ if self.needs_cell(val) && self.lends_whole(pattern, Through::Nothing) => {
                self.replaceable(val, NodeId::MAX)?
            }
            _ => val,
        };
        self.bind(pattern, val)
    }

    /// Binds an entry point's parameter. Inputs never change, so an immutable name reads them where they are.
    pub(in crate::link) fn bind_input(&mut self, pattern: PatternId, val: Val) -> Flow<()> {
        match self.plain_name(pattern) {
            Some((variable, false)) => {
                self.set_binding(variable, val);
                Ok(())
            }
            _ => self.bind(pattern, val),
        }
    }

    /// A guard cannot change anything that the pattern has matched, so its names need no variables.
    pub(in crate::link) fn bind_for_guard(&mut self, pattern: PatternId, val: Val) -> Flow<()> {
        self.bound_names(pattern, val)?.into_iter().for_each(|name| self.set_binding(name.variable, name.val));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn bind_name(&mut self, Bound { variable, mutable, val }: Bound) -> Flow<()> {
        let val = match val {
            _ if mutable => self.changeable(val, variable)?,
            Val::Value(value) => Val::Value(self.named_value(value, variable)),
            _ => self.lasting(val, variable),
        };
        self.set_binding(variable, val);
        Ok(())
    }

    /// Gives the variable behind `expr` the name of a Rust variable.
    pub(super) fn name(&mut self, expr: ExprId, variable: VariableId) {
        if let ExprKind::Variable(named) = self.module[expr].kind {
            self.name_variable(named, variable);
        }
    }

    #[inline]
    pub(super) fn name_variable(&mut self, named: VarId, variable: VariableId) {
        let (function, named) = (self.frame.function, &mut self.module[named]);
        (named.name, named.anonymous) = (function.variables.names[variable as usize], function.is_library());
    }

    /// `val` as an immutable variable holds it.
    fn lasting(&mut self, val: Val, variable: VariableId) -> Val {
        let (inner, through) = self.peel_from(val, Through::Nothing);
        match (inner, through) {
            (Val::Place(place), Through::Shared) if self.is_global(place.read) => self.pin_val(val),
            // A shared reference is a copy here, and the variable that it leads into may hold other such copies.
            // Rust lets those be replaced while the reference lives, so it must not be an alias.
            (Val::Slice(slice), Through::Shared) => match self.held(slice).base {
                Val::Place(place) if !self.is_global(place.read) => {
                    let elements = self.load(place);
                    let copy = Val::Value(self.pin_as("elements", elements));
                    let slice = Val::Slice(self.hold(Slice { base: copy, ..self.held(slice) }));
                    self.refer(through, slice)
                }
                _ => val,
            },
            // `get_mut` guards its element, and by now its `Option` has been tested.
            (Val::Place(place), Through::Mutable) if let Some(unguarded) = self.without_idle_guard(place) => {
                self.refer(through, Val::Place(unguarded))
            }
            (Val::Range(_), _) => val,
            _ => match self.as_value(val) {
                Some(value) => {
                    let named = Val::Value(self.named_value(value, variable));
                    self.refer(through, named)
                }
                None => self.pin_val(val),
            },
        }
    }

    fn named_value(&mut self, value: ExprId, variable: VariableId) -> ExprId {
        let name = self.frame.function.variables.names[variable as usize];
        let is_counter = matches!((self.counter, self.module[value].kind), (Some(counter), kind) if self.module[counter].kind == kind);
        let named = if is_counter {
            self.counter = None;
            value
        } else if self.fresh == Some(value) {
            value
        } else if !self.ty(value).is_numeric() && self.is_global(value) && self.facts(value).reads & Facts::MEMORY == 0
        {
            // A struct or array that nothing can change is read where it is, not copied.
            self.pin_indices(value);
            return value;
        } else if self.instances.folds_arguments
            && self.facts(value).is_literal()
            && !self.module.types.members(self.ty(value)).is_empty()
        {
            // A variable would hide which value each field has.
            return value;
        } else if self.frame.function.is_library()
            || (!self.ty(value).is_numeric() && self.module.root(value).is_some())
        {
            return self.pin_as(name, value);
        } else {
            return self.declared(name, false, value);
        };
        self.name(named, variable);
        named
    }

    /// `val` as a mutable variable holds it.
    pub(super) fn changeable(&mut self, val: Val, variable: VariableId) -> Flow<Val> {
        let held = match val {
            Val::Value(value) if self.ty(value).is_numeric() => Val::Place(self.mutable_from(value)),
            _ => self.changeable_copy(val, Ty::TRANSIENT, self.variable_home(variable))?,
        };
        if let Val::Place(place) = held {
            self.name(place.read, variable);
        }
        Ok(held)
    }
}
