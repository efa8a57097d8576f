//! Rust's lines and names.

use super::{Collector, UNSET};
use crate::few::{Each, insert_sorted};
use crate::graph::ScopedHandle;
use crate::ir::{Block, FunctionId, Line, Resource, Shape, Stmt, VarId};
use crate::spirv::debug::{File, Name, Named};
use crate::spirv::words::{CLASS_SHIFT, Class, Id, is_id};
use spirv::Op;
use std::borrow::Cow;
use std::collections::BTreeSet;

const WORDS_IN_LINE: usize = 4;

impl<'a> Collector<'a> {
    /// A statement without a line of its own goes on with the last.
    #[cold]
    pub(super) fn line_of_statement(&mut self, stmt: Stmt, block: Block) {
        if let Some(line) = self.module.line_of(stmt, block).filter(|&line| Some(line) != self.line) {
            self.line = Some(line);
            self.state_line(line);
        }
    }

    /// An `OpLine` holds until the end of its block. Its file gets an id later, once all files are known.
    #[cold]
    pub(super) fn state_line(&mut self, line: Line) {
        let (code, lines) = (&mut self.out.sections.functions, &mut self.out.sections.debug.lines);
        if let Some((unused, _)) = lines.pop_if(|(position, _)| *position + WORDS_IN_LINE == code.len()) {
            code.truncate(unused);
        }
        lines.push((code.len(), line.file));
        let number = self.out.ids.literal(line.number);
        self.emit(Op::Line, [UNSET, number, 0]);
    }

    /// Adds what the options ask for to the current function, whose instructions start at `start`.
    #[cold]
    pub(super) fn annotate_function(&mut self, id: FunctionId, start: usize) {
        let function = &self.module[id];
        let mut variables: Vec<_> = (function.params.start..function.params.end).map(VarId).collect();
        self.module.for_each_statement(function.body, &mut |stmt, _| match stmt {
            Stmt::Declare(variable, _) => variables.push(variable),
            Stmt::Loop(Some(counter), ..) => variables.push(counter.variable),
            _ => {}
        });
        if self.style.is_mediump {
            self.relax(&variables, start);
        }
        if !self.style.has_names {
            return;
        }
        self.name(Named::Global(Class::Function.id(id.0)), function.source.name);
        let (position, mut named) = (self.out.ids.functions.len(), BTreeSet::new());
        let params = (0..function.params.len() as u32).map(|index| Class::Parameter.id(index)).zip(variables.clone());
        let ids = |&variable: &VarId| [&self.pointers, &self.values].each(|ids| (ids[variable.0 as usize], variable));
        for (id, variable) in params.chain(variables.iter().flat_map(ids)).collect::<Vec<_>>() {
            // A variable can stand for a constant, or for the value of an earlier one.
            if is_id(id) && id >> CLASS_SHIFT != Class::Global as u32 && named.insert(id) {
                self.name(Named::Local(position, id), self.module[variable].name);
            }
        }
    }

    #[cold]
    pub(super) fn name_block(&mut self, block: Id, own: &'a Resource) {
        let name = if own.is_shared() { "uniforms" } else { own.name };
        self.name(Named::Global(block), format!("{name}_block"));
        let members: Vec<_> = match self.module[own.variable].ty {
            _ if own.is_shared() => self.neighbours(own).map(|other| other.name).collect(),
            ty if own.is_open_ended() => self.module.types.data_members(ty).map(|member| member.name).collect(),
            _ => vec![name],
        };
        (0..).zip(members).for_each(|(position, member)| self.name(Named::Member(block, position), member));
    }

    /// Names the types and global variables, and gives each file its id.
    #[cold]
    pub(super) fn annotate_module(&mut self) {
        self.name_types();
        self.name_global_variables();
        let (sections, read) = (&mut self.out.sections, self.style.read_source.as_ref());
        let mut paths = Vec::new();
        sections.debug.lines.iter().for_each(|&(_, path)| insert_sorted(&mut paths, path));
        let files = &mut sections.debug.files;
        files.extend(paths.into_iter().map(|path| File {
            id: self.out.ids.add(Class::Import),
            path,
            text: read.and_then(|read| read.0(path)),
        }));
        for &(position, path) in &sections.debug.lines {
            sections.functions[position + 1] = files[files.partition_point(|file| file.path < path)].id;
        }
    }

    fn name_types(&mut self) {
        let types = &self.module.types;
        for ty in types.composites().filter(|&ty| types.has_data(ty)) {
            let Shape::Record(record) = types.shape(ty) else { continue };
            for id in self.types[ty.0 as usize].into_iter().filter(|&id| id != UNSET) {
                self.name(Named::Global(id), if record.name.is_empty() { "Tuple" } else { record.name });
                for (position, member) in (0..).zip(types.data_members(ty)) {
                    self.name(Named::Member(id, position), member.name);
                }
            }
        }
    }

    fn name_global_variables(&mut self) {
        let (stage, mut named, mut shared) = (self.stage, BTreeSet::new(), BTreeSet::new());
        shared.extend(self.module.resources.iter().filter(|own| own.is_shared()).map(|own| own.variable.0));
        let is_shared = |index: usize| shared.contains(&(index as u32));
        for (index, variable) in self.module.variables.iter().enumerate() {
            let name = match (self.pointers[index], variable.handle) {
                (UNSET, _) | (_, ScopedHandle::FunArg(_) | ScopedHandle::FunVar { .. }) => continue,
                (_, ScopedHandle::Input(input)) => stage.inputs[usize::from(input)].name.clone(),
                (_, ScopedHandle::Output(output)) => stage.outputs[usize::from(output)].name.clone(),
                (_, ScopedHandle::Env(_)) if is_shared(index) => "uniforms".into(),
                _ => variable.name.into(),
            };
            if named.insert(self.pointers[index]) {
                self.name(Named::Global(self.pointers[index]), name);
            }
        }
    }

    fn name(&mut self, named: Named, text: impl Into<Cow<'static, str>>) {
        self.out.sections.debug.names.push(Name { named, text: text.into() });
    }
}
