//! Specialisation constants: a literal where the value is settled, and otherwise a variable for each scalar.

use crate::error::{Error, ErrorKind};
use crate::graph::{self, Entry, EntryParam, ReadConstant, Role};
use crate::ir::{ExprId, Facts, Reader, Run, SpecConstant, Ty};
use crate::link::value::Val;
use crate::link::{Flow, Linker};
use crate::options::Given;
use crate::target::Target;

/// Refuses a value for a constant that no stage has.
#[inline]
pub(in crate::link) fn check_given(entries: &[&'static Entry], given: &[Given]) -> Result<(), Error> {
    let params = || entries.iter().flat_map(|entry| entry.params);
    let known = || params().filter(|param| matches!(param.role, Role::SpecConstant(_))).map(|param| param.field.name);
    let Some(unknown) = given.iter().find(|given| known().all(|name| name != given.name)) else { return Ok(()) };
    let mut names = Vec::new();
    known().for_each(|name| crate::few::insert_sorted(&mut names, name));
    let kind = ErrorKind::UnknownConstant { name: unknown.name.to_string(), known: names };
    Err(Error { kind, file: (entries[0].graph)().file, line: entries[0].line })
}

impl Linker {
    #[cold]
    pub(super) fn spec_constant(
        &mut self,
        param: &'static EntryParam,
        declared: &'static graph::SpecConstant,
        given: &[Given],
    ) -> Flow<Val> {
        let (name, ty) = (param.field.name, param.field.ty);
        let given = given.iter().rfind(|given| given.name == name).map(|given| &given.value);
        let is_open = given.is_none()
            && matches!(self.target, Target::Spirv(_))
            && self.module.memory.reader != Reader::MendedNaga;
        if !is_open {
            self.instances.fold_arguments();
        }
        if let Some(earlier) = self.module.spec_constants.iter().find(|earlier| earlier.name == name) {
            let is_same = earlier.ty.is_like(ty)
                && earlier.declared.id == declared.id
                && scalars(earlier.declared) == scalars(declared);
            return if is_same { Ok(Val::Value(earlier.value)) } else { self.fail(ErrorKind::ConstantMismatch(name)) };
        }
        if let Some(given) = given.filter(|given| !ty.is_like(given.ty)) {
            return self.fail(ErrorKind::ConstantType { name, expected: ty.to_string(), given: given.ty.to_string() });
        }
        let settled = self.unnamed_constant(given.map_or(declared as &dyn ReadConstant, |given| given))?;
        let (mut value, first) = (self.storable(settled)?, self.module.constants.len());
        if is_open {
            value = self.left_open(name, value)?;
        }
        let (scalars, source) = (Run::since(first, &self.module.constants), (self.frame.function.file, param.line));
        self.module.spec_constants.push(SpecConstant { name, ty, declared, source, value, scalars, id: declared.id });
        Ok(Val::Value(value))
    }

    /// `default`, with a named constant of unknown value for each of its scalars.
    fn left_open(&mut self, name: &'static str, default: ExprId) -> Flow<ExprId> {
        let ty = self.ty(default);
        if !ty.is_scalar() {
            let parts: Flow<Vec<_>> = self.parts(default).into_iter().map(|part| self.left_open(name, part)).collect();
            return self.construct(ty, &parts?);
        }
        let variable = self.declare_constant(name, default)?;
        Ok(self.read(variable, Facts::UNKNOWN.within((0, if ty == Ty::BOOL { 1 } else { u32::MAX }))))
    }
}

fn scalars(constant: &dyn ReadConstant) -> Vec<u64> {
    let mut scalars = Vec::new();
    constant.read(&mut scalars);
    scalars
}
