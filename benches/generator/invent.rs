//! Makes up small functions, in which every value is used and every function is reached.

use crate::operations::{OPERATIONS, Operand, Operation};
use crate::random::Random;
use crate::syntax::{Condition, Expression, Function, Statement, Type, Variable};

const TOPICS: [&str; 12] =
    ["warp", "ridge", "scatter", "blend", "ripple", "haze", "glint", "erode", "swirl", "tone", "crackle", "sheen"];
const TYPES: [Type; 5] = [Type::Float, Type::Float, Type::Vec2, Type::Vec3, Type::Vec3];
const SHADE_PARAMETERS: [Type; 4] = [Type::Vec3, Type::Vec3, Type::Vec2, Type::Float];
const ACCUMULATOR: &str = "total";
/// The first few functions call nothing, and are utilities that any other may call.
const UTILITIES: usize = 8;
/// A function's one certain caller is among this many that follow it.
const CALLER_DISTANCE: usize = 24;

/// Callees come first. The last function is `shade`, which the frames call.
pub fn functions(seed: u64, count: usize) -> Vec<Function> {
    let mut random = Random(seed);
    let caller_of = |callee: usize| {
        let nearest = (callee + 1).max(UTILITIES);
        random.within(nearest..count.min(nearest + CALLER_DISTANCE))
    };
    let callers: Vec<_> = (0..count - 1).map(caller_of).collect();

    let mut functions: Vec<Function> = Vec::new();
    for index in 0..count {
        let mut callees: Vec<_> = (0..index).filter(|&it| callers[it] == index).map(|it| &functions[it]).collect();
        if index >= UTILITIES && random.percent(30) {
            callees.push(&functions[random.within(0..UTILITIES)]);
        }
        let (name, parameters, returns) = if index == count - 1 {
            ("shade".to_owned(), SHADE_PARAMETERS.to_vec(), Type::Vec3)
        } else {
            let mut parameters = vec![Type::Vec3, Type::Float];
            parameters.extend((0..random.within(0..2)).map(|_| random.pick(&TYPES)));
            (format!("{}_{index}", random.pick(&TOPICS)), parameters, random.pick(&TYPES))
        };
        let scope = Scope { random: &mut random, variables: Vec::new(), unused: Vec::new() };
        functions.push(scope.function(name, &parameters, returns, &callees, 1));
    }
    functions
}

/// One `shade` that calls nothing, made of `rounds` times what a small function has.
pub fn long_function(seed: u64, rounds: usize) -> Function {
    let scope = Scope { random: &mut Random(seed), variables: Vec::new(), unused: Vec::new() };
    scope.function("shade".to_owned(), &SHADE_PARAMETERS, Type::Vec3, &[], rounds)
}

/// The variables of the function being made.
struct Scope<'a> {
    random: &'a mut Random,
    variables: Vec<Variable>,
    unused: Vec<Variable>,
}

impl Scope<'_> {
    fn function(
        mut self,
        name: String,
        parameters: &[Type],
        returns: Type,
        callees: &[&Function],
        rounds: usize,
    ) -> Function {
        let parameters = parameters.iter().map(|&ty| self.declare(ty)).collect();
        let mut body = self.locals();
        for callee in callees {
            let arguments = callee.parameters.iter().map(|it| self.expression(it.ty, 1)).collect();
            let call = Expression::Call(callee.name.clone(), arguments);
            body.push(Statement::Let(self.declare(callee.returns), call));
        }
        if self.random.percent(20) {
            let condition = self.condition();
            let early = Statement::Return(self.expression(returns, 1));
            body.push(Statement::If(condition, vec![early], Vec::new()));
        }

        let total = Variable { name: ACCUMULATOR.to_owned(), ty: returns };
        body.push(Statement::LetMut(total.clone(), self.expression(returns, 2)));
        body.push(self.control_flow(returns));
        for _ in 1..rounds {
            body.extend(self.locals());
            body.push(self.control_flow(returns));
        }
        while let Some(leftover) = self.unused.pop() {
            let value = self.involving(Expression::Variable(leftover.name), leftover.ty, returns);
            body.push(self.accumulate(value));
        }
        let result = self.involving(Expression::Variable(total.name), returns, returns);
        Function { name, parameters, returns, body, result }
    }

    fn locals(&mut self) -> Vec<Statement> {
        let count = self.random.within(1..4);
        let local = |_| {
            let ty = self.random.pick(&TYPES);
            let value = self.expression(ty, 2);
            Statement::Let(self.declare(ty), value)
        };
        (0..count).map(local).collect()
    }

    fn control_flow(&mut self, ty: Type) -> Statement {
        if self.random.percent(55) {
            let condition = self.condition();
            let has_else = self.random.percent(45);
            let mut branch = || {
                let value = self.expression(ty, 2);
                vec![self.accumulate(value)]
            };
            return Statement::If(condition, branch(), if has_else { branch() } else { Vec::new() });
        }
        let step = self.involving(Expression::Counter, Type::Float, ty);
        let mut body = vec![self.accumulate(step)];
        if self.random.percent(30) {
            let progress = self.involving(Expression::Variable(ACCUMULATOR.to_owned()), ty, Type::Float);
            let done = vec![(progress, ">", self.constant())];
            body.push(Statement::If(done, vec![Statement::Break], Vec::new()));
        }
        Statement::For(self.random.within(2..7), body)
    }

    fn accumulate(&mut self, value: Expression) -> Statement {
        let operator = self.random.pick(&["+=", "+=", "-=", "*="]);
        Statement::Assign(ACCUMULATOR.to_owned(), operator, value)
    }

    fn condition(&mut self) -> Condition {
        let count = self.random.pick(&[1, 1, 1, 2]);
        let comparison = |_| (self.expression(Type::Float, 1), self.random.pick(&["<", ">", "<="]), self.constant());
        (0..count).map(comparison).collect()
    }

    fn expression(&mut self, ty: Type, depth: usize) -> Expression {
        if depth == 0 {
            return self.leaf(ty);
        }
        let operation = self.operation(|it| it.result == ty);
        self.apply(operation, None, depth)
    }

    /// An expression of type `result` with `value`, of type `ty`, as an operand.
    fn involving(&mut self, value: Expression, ty: Type, result: Type) -> Expression {
        let wanted = Operand::Value(ty);
        let operation = self.operation(|it| it.result == result && it.operands.contains(&wanted));
        self.apply(operation, Some((wanted, value)), 2)
    }

    fn apply(
        &mut self,
        operation: &'static Operation,
        mut given: Option<(Operand, Expression)>,
        depth: usize,
    ) -> Expression {
        let mut operands = Vec::new();
        for &kind in operation.operands {
            let mut operand = match given.take_if(|(wanted, _)| *wanted == kind) {
                Some((_, value)) => value,
                None => {
                    let depth = self.random.within(0..depth);
                    self.operand(kind, depth)
                }
            };
            // Nobody writes `p - p` or `p.cross(p)`.
            while operands.contains(&operand) {
                operand = self.operand(kind, 1);
            }
            operands.push(operand);
        }
        Expression::Apply(operation, operands)
    }

    fn operation(&mut self, fits: impl Fn(&Operation) -> bool) -> &'static Operation {
        let candidates: Vec<_> = OPERATIONS.iter().filter(|it| fits(it)).collect();
        self.random.pick(&candidates)
    }

    fn operand(&mut self, operand: Operand, depth: usize) -> Expression {
        match operand {
            Operand::Value(ty) => self.expression(ty, depth),
            Operand::Constant => self.constant(),
        }
    }

    fn constant(&mut self) -> Expression {
        Expression::Constant(self.random.within(1..41) as f32 / 20.0)
    }

    /// A variable, preferring one that nothing has read yet.
    fn leaf(&mut self, ty: Type) -> Expression {
        if let Some(index) = self.unused.iter().position(|it| it.ty == ty) {
            return Expression::Variable(self.unused.remove(index).name);
        }
        let candidates: Vec<_> = self.variables.iter().filter(|it| it.ty == ty).collect();
        if candidates.is_empty() {
            // Every function has a `Vec3` parameter, from which any type can be made.
            let vector = self.leaf(Type::Vec3);
            return self.involving(vector, Type::Vec3, ty);
        }
        Expression::Variable(self.random.pick(&candidates).name.clone())
    }

    fn declare(&mut self, ty: Type) -> Variable {
        let stems: &[_] = match ty {
            Type::Float => &["t", "gain", "weight", "edge", "phase"],
            Type::Vec2 => &["st", "cell", "shift"],
            Type::Vec3 => &["p", "n", "dir", "color", "axis"],
        };
        let name = format!("{}{}", self.random.pick(stems), self.variables.len());
        let variable = Variable { name, ty };
        self.variables.push(variable.clone());
        self.unused.push(variable.clone());
        variable
    }
}
