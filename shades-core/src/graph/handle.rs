//! Names for variables that do not depend on their spelling.

use super::BuiltIn;

/// Where a variable lives. Handles order by namespace, then by payload, and carry no type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ScopedHandle {
    /// A variable that the GPU provides.
    BuiltIn(BuiltIn),
    /// A named constant, counted in order of first use.
    Global(u16),
    /// A function's parameter, by position.
    FunArg(u16),
    /// A local variable.
    FunVar {
        /// The nesting depth: 0 in the function's body, one more in each branch or loop.
        subscope: u16,
        /// The position among the declarations of its scope.
        handle: u16,
    },
    /// An input of the stage, by position.
    Input(u16),
    /// An output of the stage, by position.
    Output(u16),
    /// A uniform, buffer, texture or sampler, by name.
    Env(&'static str),
}
