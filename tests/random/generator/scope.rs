//! Variables and loans: a stricter model of the borrow checker, so that what passes here passes there.
//!
//! A loan is of a whole variable. It lasts until the nearest enclosing expression of plain data ends, or
//! until the variables that a `let` made from it are retired.

use super::types::{Access, Ty};
use super::{Generator, names};

pub struct Variable {
    pub name: String,
    pub ty: Ty,
    pub is_mut: bool,
    /// False before it has a value and after it is retired. It still shadows.
    pub is_live: bool,
    /// For a shared reference that can be reassigned, the variables that it may point into.
    pub sources: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Loan {
    pub variable: usize,
    pub access: Access,
}

/// Where `break` and `continue` can go.
#[derive(Clone)]
pub enum Target {
    /// A `loop`, with its type; or a `for` or `while`, with `()`.
    Loop(Ty),
    Block(Ty),
    /// The condition of a `while`, which no jump without a label may leave.
    Condition,
}

/// What changes inside a closure.
#[derive(Clone, Default)]
pub struct Frame {
    /// By the number in their labels.
    pub targets: Vec<Target>,
    /// What `return` gives, where it is allowed.
    pub result: Option<Ty>,
    /// Earlier variables are captures.
    pub first_own: usize,
    /// Earlier variables must not be used at all.
    pub first_readable: usize,
    /// Earlier variables must not be written.
    pub first_writable: usize,
    /// Earlier variables are captured by value, so they must be `Copy`.
    pub first_unmoved: usize,
}

#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    pub loans: Vec<Loan>,
    /// Every use so far, from which a closure's captures are read.
    pub uses: Vec<Loan>,
    pub frame: Frame,
}

impl Scope {
    pub fn declare(&mut self, name: &str, ty: Ty, is_mut: bool) -> usize {
        self.variables.push(Variable { name: name.to_owned(), ty, is_mut, is_live: true, sources: Vec::new() });
        self.variables.len() - 1
    }

    pub fn allows(&self, index: usize, access: Access) -> bool {
        let variable = &self.variables[index];
        let conflicts =
            |loan: &Loan| loan.variable == index && (access == Access::Write || loan.access == Access::Write);
        variable.is_live
            && index >= self.frame.first_readable
            && !self.variables[index + 1..].iter().any(|later| later.name == variable.name)
            && !self.loans.iter().any(conflicts)
            && (access == Access::Read || index >= self.frame.first_writable)
            && (index >= self.frame.first_unmoved || variable.ty.is_copy())
    }

    pub fn touch(&mut self, variable: usize, access: Access) {
        self.uses.push(Loan { variable, access });
    }

    pub fn lend(&mut self, variable: usize, access: Access) {
        self.touch(variable, access);
        self.loans.push(Loan { variable, access });
    }
}

impl Generator {
    /// Ends the variables and loans that `inner` makes.
    pub fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let (variables, loans) = (self.scope.variables.len(), self.scope.loans.len());
        let result = inner(self);
        self.scope.variables.truncate(variables);
        self.scope.loans.truncate(loans);
        self.scope.uses.retain(|used| used.variable < variables);
        result
    }

    /// Lets `inner` write only its own variables.
    pub fn purely<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope.frame.first_writable, self.scope.variables.len());
        let result = inner(self);
        self.scope.frame.first_writable = outer;
        result
    }

    /// Lets `inner` use only its own variables, so that shades can fold what it makes.
    pub fn constantly<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope.frame.first_readable, self.scope.variables.len());
        let result = inner(self);
        self.scope.frame.first_readable = outer;
        result
    }

    /// Lets `inner` borrow no temporary, since its result outlives the statement or the branch.
    pub fn lasting<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_lasting, true);
        let result = inner(self);
        self.is_lasting = outer;
        result
    }

    /// A name for a variable or field that is not yet `taken`.
    pub fn value_name(&mut self, taken: impl Fn(&str) -> bool) -> &'static str {
        let free = names::VALUES.iter().filter(|name| !taken(name));
        self.dice.weighted(free.map(|&name| (1, name))).expect("nothing takes all the names")
    }
}
