//! Functions and their control flow.

use super::Collector;
use super::primitive::MAX_EAGER_COST;
use crate::few::Each;
use crate::ir::{Block, Counter, ExprId, FunctionId, Run, Stmt, VarId};
use crate::spirv::words::{Class, Extent, Id, Sections};
use spirv::{FunctionControl, LoopControl, Op, SelectionControl, StorageClass};

impl Collector<'_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        let (module, function) = (self.module, &self.module[id]);
        let params = || (function.params.start..function.params.end).map(VarId);
        let mut signature = core::mem::take(&mut self.operands);
        signature.push(self.ty(function.output));
        for param in params() {
            let ty = self.ty(module[param].ty);
            signature.push(if module[param].inout { self.pointer(StorageClass::Function, ty) } else { ty });
        }
        let (own, ty) = (Class::Function.id(id.0), self.intern(Op::TypeFunction, None, &signature));
        let line = module.line_of_function(id);
        line.into_iter().for_each(|line| self.state_line(line));
        self.emit(Op::Function, [signature[0], own, FunctionControl::NONE.bits(), ty]);
        for &ty in &signature[1..] {
            let param = self.id(Class::Parameter);
            self.emit(Op::FunctionParameter, [ty, param]);
        }
        signature.clear();
        self.operands = signature;

        let entry = self.id(Class::Label);
        self.begin(entry);
        let start = self.out.sections.functions.len();
        self.line = line;
        line.into_iter().for_each(|line| self.state_line(line));
        for (param, id) in params().zip((0..).map(|position| Class::Parameter.id(position))) {
            if module[param].inout { self.pointers[param.0 as usize] = id } else { self.declare(param, Some(id)) }
        }
        if id == self.stage.main {
            self.load_inputs();
        }
        self.statements(function.body);
        // Rust has proved that a function with a result does not run off its end.
        self.end(if module.types.has_data(function.output) { Op::Unreachable } else { Op::Return }, []);
        self.emit(Op::FunctionEnd, []);
        self.line = None;
        if self.style.has_names || self.style.is_mediump {
            self.annotate_function(id, start);
        }
        let Sections { functions, locals, .. } = &self.out.sections;
        self.out.ids.end_function(id.0, Extent { entry: start, end: functions.len(), locals_end: locals.len() });
    }

    #[inline]
    pub(super) fn begin(&mut self, label: Id) {
        self.emit(Op::Label, [label]);
        self.block = Some(label);
        if let Some(line) = self.line {
            self.state_line(line);
        }
    }

    /// Ends the current block, unless it has ended.
    #[inline]
    fn end<const N: usize>(&mut self, op: Op, operands: [u32; N]) {
        if self.block.take().is_some() {
            self.emit(op, operands);
        }
    }

    #[inline]
    pub(super) fn go_to(&mut self, label: Id) {
        self.end(Op::Branch, [label]);
    }

    fn statements(&mut self, block: Block) {
        let outer = self.line;
        for stmt in self.module.block(block) {
            if self.block.is_none() {
                break;
            }
            if outer.is_some() {
                self.line_of_statement(*stmt, block);
            }
            match *stmt {
                Stmt::Declare(variable, value) => {
                    let value = value.map(|value| self.value(value));
                    self.declare(variable, value);
                }
                Stmt::Assign(place, value) => {
                    let value = self.value(value);
                    self.store(place, value);
                }
                Stmt::Evaluate(call) => _ = self.value(call),
                Stmt::If(condition, then, otherwise) => self.if_else(condition, then, otherwise),
                Stmt::Switch(selector, cases, default) => self.switch(selector, cases, default),
                Stmt::Loop(counter, condition, body) => self.repeat(counter, condition, body, false),
                Stmt::Once(body) => self.repeat(None, None, body, true),
                Stmt::Break => self.go_to(self.exits.0),
                Stmt::Continue => self.go_to(self.exits.1),
                Stmt::Return(value) if self.module.types.has_data(self.module[value].ty) => {
                    let value = self.value(value);
                    self.end(Op::ReturnValue, [value]);
                }
                Stmt::Return(_) => self.end(Op::Return, []),
                Stmt::Discard => self.end(Op::Kill, []),
                Stmt::EmitVertex => self.emit(Op::EmitVertex, []),
                Stmt::EndPrimitive => self.emit(Op::EndPrimitive, []),
                Stmt::Nothing => {}
            }
        }
        self.line = outer;
    }

    /// Writes `body` as the block `label`, which goes on to `merge`.
    fn arm(&mut self, label: Id, body: Block, merge: Id) {
        self.begin(label);
        self.statements(body);
        self.go_to(merge);
    }

    fn if_else(&mut self, condition: ExprId, then: Block, otherwise: Block) {
        let (condition, then_label, merge) = (self.value(condition), self.id(Class::Label), self.id(Class::Label));
        let otherwise_label = if otherwise.is_empty() { merge } else { self.id(Class::Label) };
        self.emit(Op::SelectionMerge, [merge, SelectionControl::NONE.bits()]);
        self.emit(Op::BranchConditional, [condition, then_label, otherwise_label]);
        self.arm(then_label, then, merge);
        if !otherwise.is_empty() {
            self.arm(otherwise_label, otherwise, merge);
        }
        self.begin(merge);
    }

    fn switch(&mut self, selector: ExprId, cases: Run, default: Block) {
        let (selector, default_label, merge) = (self.value(selector), self.id(Class::Label), self.id(Class::Label));
        self.emit(Op::SelectionMerge, [merge, SelectionControl::NONE.bits()]);
        let first = self.out.first_word(Op::Switch, 2 + 2 * cases.len());
        self.out.sections.functions.extend([first, selector, default_label]);
        let (mut arms, mut shared) = (Vec::new(), None);
        for case in &self.module.cases[cases.indices()] {
            let (value, label) = (self.out.ids.literal(case.value), shared.unwrap_or_else(|| self.id(Class::Label)));
            self.out.sections.functions.extend([value, label]);
            shared = case.body.is_none().then_some(label);
            arms.extend(case.body.map(|body| (label, body)));
        }
        arms.into_iter().chain([(default_label, default)]).for_each(|(label, body)| self.arm(label, body, merge));
        self.begin(merge);
    }

    fn repeat(&mut self, counter: Option<Counter>, condition: Option<ExprId>, body: Block, once: bool) {
        let first = counter.map(|counter| (counter, self.value(counter.first), self.block.unwrap_or(0)));
        let [header, body_label, next_label, merge] = [(); 4].each(|()| self.id(Class::Label));
        self.go_to(header);
        self.begin(header);
        // The counter's next value has no id yet, so its place in the phi is remembered.
        let phi = first.map(|(counter, first, before)| {
            let (ty, id) = (self.ty(self.module[counter.variable].ty), self.id(Class::Phi));
            self.emit(Op::Phi, [ty, id, first, before, 0, next_label]);
            self.values[counter.variable.0 as usize] = id;
            (counter.next, self.out.sections.functions.len() - 2)
        });

        // A cheap condition has no branches of its own, and so can stand in the header.
        let is_cheap = condition.is_some_and(|condition| self.module[condition].facts.cost <= MAX_EAGER_COST);
        let mut holds = condition.filter(|_| is_cheap).map(|condition| self.value(condition));
        self.emit(Op::LoopMerge, [merge, next_label, LoopControl::NONE.bits()]);
        if let Some(condition) = condition.filter(|_| !is_cheap) {
            let test = self.id(Class::Label);
            self.go_to(test);
            self.begin(test);
            holds = Some(self.value(condition));
        }
        match holds {
            Some(holds) => self.emit(Op::BranchConditional, [holds, body_label, merge]),
            None => self.go_to(body_label),
        }

        let outer = core::mem::replace(&mut self.exits, (merge, next_label));
        self.arm(body_label, body, if once { merge } else { next_label });
        self.exits = outer;
        self.begin(next_label);
        if let Some((next, position)) = phi {
            self.out.sections.functions[position] = self.value(next);
        }
        self.go_to(header);
        self.begin(merge);
    }
}
