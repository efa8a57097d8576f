//! Functions and their statements.

use super::Printer;
use super::expr::ANY;
use crate::graph::{GlslSpelling, Primitive, Scalar};
use crate::ir::{Block, Counter, ExprId, ExprKind, FunctionId, Run, Stmt, VarId};

/// Deeper code is not indented further, so that the output stays linear in the input.
const INDENT: &str = "                                                                ";

impl Printer<'_> {
    pub(super) fn function(&mut self, id: FunctionId, is_main: bool) {
        let (function, scope) = (&self.module[id], self.names.enter());
        self.push("\n");
        if self.module.lines.is_some() {
            self.line_of_function(id);
        }
        self.ty(function.output);
        self.push(" ");
        if is_main {
            self.push("main")
        } else {
            self.push_name(self.functions[id.0 as usize])
        }
        self.push("(");
        for param in (function.params.start..function.params.end).map(VarId) {
            if param.0 > function.params.start {
                self.push(", ");
            }
            if self.module[param].inout {
                self.push("inout ");
            }
            self.declare(param, None);
        }
        self.push(") ");
        self.braces(function.body);
        self.push("\n");
        self.names.leave(scope);
    }

    #[inline]
    pub(super) fn start_line(&mut self) {
        self.out.push_start(INDENT.as_bytes(), (self.indent * 4).min(INDENT.len()));
    }

    fn braces(&mut self, block: Block) {
        self.push("{\n");
        self.indented(block);
        self.start_line();
        self.push("}");
    }

    fn indented(&mut self, block: Block) {
        let scope = self.names.enter();
        self.indent += 1;
        for stmt in self.module.block(block).iter().filter(|stmt| !matches!(stmt, Stmt::Nothing)) {
            if self.line.is_some() {
                self.line_of_statement(*stmt, block);
            }
            self.start_line();
            self.statement(stmt);
        }
        self.indent -= 1;
        self.names.leave(scope);
    }

    fn statement(&mut self, stmt: &Stmt) {
        match *stmt {
            Stmt::Declare(variable, value) => self.declare(variable, value),
            Stmt::Assign(place, value) => self.assignment(place, value),
            Stmt::Evaluate(call) => self.expr(call, ANY),
            Stmt::If(condition, then, otherwise) => return self.if_chain(condition, then, otherwise),
            Stmt::Switch(selector, cases, default) => return self.switch(selector, cases, default),
            Stmt::Loop(counter, condition, body) => return self.repeat(counter, condition, body),
            Stmt::Once(body) => {
                self.push("do ");
                self.braces(body);
                self.push(" while (false)");
            }
            Stmt::Break => self.push("break"),
            Stmt::Continue => self.push("continue"),
            Stmt::Discard => self.push("discard"),
            Stmt::EmitVertex => self.push("EmitVertex()"),
            Stmt::EndPrimitive => self.push("EndPrimitive()"),
            Stmt::Return(value) if self.module.types.has_data(self.module[value].ty) => {
                self.push("return ");
                self.expr(value, ANY);
            }
            Stmt::Return(_) => self.push("return"),
            Stmt::Nothing => {}
        }
        self.push(";\n");
    }

    fn declare(&mut self, variable: VarId, value: Option<ExprId>) {
        let declared = &self.module[variable];
        let name = self.name_variable(variable, &[declared.name]);
        if self.module.is_relaxed(variable) {
            self.push("mediump ");
        }
        self.typed_name(declared.ty, name);
        if let Some(value) = value {
            self.push(" = ");
            self.expr(value, ANY);
        }
    }

    fn assignment(&mut self, place: ExprId, value: ExprId) {
        self.expr(place, ANY);
        if !self.update(value, |printer, old| printer.module.is_same(place, old)) {
            self.push(" = ");
            self.expr(value, ANY);
        }
    }

    /// Prints ` += b` or `++` and returns true, if `value` is `a + b` or the like and `a` is the place.
    fn update(&mut self, value: ExprId, is_place: impl Fn(&Self, ExprId) -> bool) -> bool {
        let expr = &self.module[value];
        let ExprKind::Primitive(op, operands) = expr.kind else { return false };
        let GlslSpelling::Infix(operator, _) = op.info().glsl else { return false };
        if expr.ty.scalar() == Scalar::Bool || !is_place(self, operands[0]) {
            return false;
        }
        match (op, self.module[operands[1]].kind) {
            (Primitive::Add, ExprKind::Literal(1)) if expr.ty.is_integer() => self.push("++"),
            (Primitive::Sub, ExprKind::Literal(1)) if expr.ty.is_integer() => self.push("--"),
            _ => {
                self.out.push_first(&operator.padded, usize::from(operator.len) - 1);
                self.push("= ");
                self.expr(operands[1], ANY);
            }
        }
        true
    }

    fn if_chain(&mut self, mut condition: ExprId, mut then: Block, mut otherwise: Block) {
        loop {
            self.push("if (");
            self.expr(condition, ANY);
            self.push(") ");
            self.braces(then);
            let mut rest = self.module.block(otherwise).iter().filter(|stmt| !matches!(stmt, Stmt::Nothing));
            match (rest.next(), rest.next()) {
                (None, _) => break,
                (Some(&stmt @ Stmt::If(next, next_then, next_otherwise)), None) => {
                    self.push(" else ");
                    if self.line.is_some() {
                        self.break_line_for(stmt, otherwise);
                    }
                    (condition, then, otherwise) = (next, next_then, next_otherwise);
                }
                _ => {
                    self.push(" else ");
                    self.braces(otherwise);
                    break;
                }
            }
        }
        self.push("\n");
    }

    fn switch(&mut self, selector: ExprId, cases: Run, default: Block) {
        self.push("switch (");
        self.expr(selector, ANY);
        self.push(") {\n");
        for case in &self.module.cases[cases.indices()] {
            self.start_line();
            self.push("case ");
            self.literal(self.module[selector].ty.scalar(), case.value);
            self.case_body(case.body);
        }
        self.start_line();
        self.push("default");
        self.case_body(Some(default));
        self.start_line();
        self.push("}\n");
    }

    fn case_body(&mut self, body: Option<Block>) {
        let Some(body) = body else { return self.push(":\n") };
        let stmts = self.module.block(body);
        let has_scope = stmts.iter().any(|stmt| matches!(stmt, Stmt::Declare(..)));
        self.push(if has_scope { ": {\n" } else { ":\n" });
        self.indented(body);
        if !matches!(stmts.last(), Some(Stmt::Return(_) | Stmt::Discard)) {
            self.start_line();
            self.push("    break;\n");
        }
        if has_scope {
            self.start_line();
            self.push("}\n");
        }
    }

    fn repeat(&mut self, counter: Option<Counter>, condition: Option<ExprId>, body: Block) {
        let scope = self.names.enter();
        self.push(if counter.is_some() { "for (" } else { "while (" });
        if let Some(counter) = counter {
            self.declare(counter.variable, Some(counter.first));
            self.push("; ");
        }
        match condition {
            Some(condition) => self.expr(condition, ANY),
            None => self.push("true"),
        }
        if let Some(counter) = counter {
            self.push("; ");
            self.push_variable(counter.variable);
            self.update(counter.next, |_, _| true);
        }
        self.push(") ");
        self.braces(body);
        self.push("\n");
        self.names.leave(scope);
    }
}
