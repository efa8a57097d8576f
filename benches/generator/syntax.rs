//! The description of the shader, which belongs to none of the three languages.

use crate::operations::Operation;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Float,
    Vec2,
    Vec3,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub returns: Type,
    pub body: Vec<Statement>,
    pub result: Expression,
}

pub enum Statement {
    Let(Variable, Expression),
    LetMut(Variable, Expression),
    /// A variable, an operator such as `+=`, and a value.
    Assign(String, &'static str, Expression),
    If(Condition, Vec<Statement>, Vec<Statement>),
    /// Counts from zero to just below the bound.
    For(usize, Vec<Statement>),
    Break,
    Return(Expression),
}

/// Comparisons that must all hold, each with its operator in the middle.
pub type Condition = Vec<(Expression, &'static str, Expression)>;

#[derive(PartialEq)]
pub enum Expression {
    Constant(f32),
    Variable(String),
    /// The loop's counter, as a float.
    Counter,
    Apply(&'static Operation, Vec<Expression>),
    Call(String, Vec<Expression>),
}
