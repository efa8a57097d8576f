//! Spells the description in each language, line for line.

use crate::operations::{Operation, Precedence};
use crate::syntax::{Condition, Expression, Function, Statement, Type, Variable};
use Language::{Glsl, Rust, Wgsl};

#[derive(Clone, Copy)]
pub enum Language {
    Rust,
    Wgsl,
    Glsl,
}

impl Language {
    pub fn functions(self, functions: &[Function]) -> String {
        functions.iter().map(|function| self.function(function)).collect()
    }

    fn function(self, function: &Function) -> String {
        let (name, returns) = (&function.name, self.ty(function.returns));
        let parameters = join(&function.parameters, ", ", |Variable { name, ty }| match self {
            Rust | Wgsl => format!("{name}: {}", self.ty(*ty)),
            Glsl => format!("{} {name}", self.ty(*ty)),
        });
        let signature = match self {
            Rust | Wgsl => format!("fn {name}({parameters}) -> {returns}"),
            Glsl => format!("{returns} {name}({parameters})"),
        };
        let result = match (self, self.expression(&function.result)) {
            (Rust, result) => result,
            (Wgsl | Glsl, result) => format!("return {result};"),
        };
        format!("{signature} {{\n{}    {result}\n}}\n\n", self.indented(&function.body))
    }

    fn indented(self, statements: &[Statement]) -> String {
        let text = join(statements, "\n", |statement| self.statement(statement));
        text.lines().map(|line| format!("    {line}\n")).collect()
    }

    fn block(self, statements: &[Statement]) -> String {
        format!("{{\n{}}}", self.indented(statements))
    }

    fn statement(self, statement: &Statement) -> String {
        let assign = |target: &str, operator: &str, value| format!("{target} {operator} {};", self.expression(value));
        let declare =
            |keyword: &str, variable: &Variable, value| assign(&format!("{keyword} {}", variable.name), "=", value);
        match statement {
            Statement::Let(variable, value) => {
                declare(self.choose("let", "let", self.ty(variable.ty)), variable, value)
            }
            Statement::LetMut(variable, value) => {
                declare(self.choose("let mut", "var", self.ty(variable.ty)), variable, value)
            }
            Statement::Assign(target, operator, value) => assign(target, operator, value),
            Statement::If(condition, accept, reject) => {
                let mut text = format!("if {} {}", self.condition(condition), self.block(accept));
                if !reject.is_empty() {
                    text += &format!(" else {}", self.block(reject));
                }
                text
            }
            Statement::For(bound, body) => {
                let header = self.choose("i in 0..$N", "(var i = 0; i < $N; i++)", "(int i = 0; i < $N; i++)");
                format!("for {} {}", header.replace("$N", &bound.to_string()), self.block(body))
            }
            Statement::Break => "break;".to_owned(),
            Statement::Return(value) => format!("return {};", self.expression(value)),
        }
    }

    fn condition(self, condition: &Condition) -> String {
        let text = join(condition, " && ", |(left, operator, right)| {
            format!("{} {operator} {}", self.expression(left), self.expression(right))
        });
        match self {
            Rust | Wgsl => text,
            Glsl => format!("({text})"),
        }
    }

    fn expression(self, expression: &Expression) -> String {
        match expression {
            Expression::Constant(value) => format!("{value:?}"),
            Expression::Variable(name) => name.clone(),
            Expression::Counter => self.choose("i as f32", "f32(i)", "float(i)").to_owned(),
            Expression::Apply(operation, operands) => self.apply(operation, operands),
            Expression::Call(name, arguments) => {
                format!("{name}({})", join(arguments, ", ", |it| self.expression(it)))
            }
        }
    }

    fn apply(self, operation: &Operation, operands: &[Expression]) -> String {
        let mut text = self.choose(operation.rust, operation.shading, operation.shading).to_owned();
        for (index, operand) in operands.iter().enumerate() {
            let hole = format!("${index}");
            let inner = match (self, operand) {
                (_, Expression::Apply(inner, _)) => inner.precedence,
                (Rust, Expression::Counter) => Precedence::Product,
                _ => Precedence::Postfix,
            };
            let needs_parentheses = match operation.precedence {
                Precedence::Postfix => inner < Precedence::Postfix && text.contains(&format!("{hole}.")),
                outer => inner < outer || (inner == outer && index > 0),
            };
            let spelled = self.expression(operand);
            text = text.replace(&hole, &if needs_parentheses { format!("({spelled})") } else { spelled });
        }
        text
    }

    fn ty(self, ty: Type) -> &'static str {
        match ty {
            Type::Float => self.choose("f32", "f32", "float"),
            Type::Vec2 => self.choose("Vec2", "vec2f", "vec2"),
            Type::Vec3 => self.choose("Vec3", "vec3f", "vec3"),
        }
    }

    fn choose<T>(self, rust: T, wgsl: T, glsl: T) -> T {
        match self {
            Rust => rust,
            Wgsl => wgsl,
            Glsl => glsl,
        }
    }
}

fn join<T>(items: &[T], separator: &str, spell: impl Fn(&T) -> String) -> String {
    items.iter().map(spell).collect::<Vec<_>>().join(separator)
}
