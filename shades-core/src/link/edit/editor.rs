//! The edits that a user can ask for, and their commit.

use super::builder::Context;
use super::queue::{Fragment, Queue, Site};
use super::{Builder, Caller, Hook, Value, error_at, invalid, rebuild, refuse, typing};
use crate::error::{Error, ErrorKind};
use crate::ir::{ExprKind, FunctionId, Module, StageMask};
use crate::link::{Flow, Linker};
use crate::passes::{self, Usage};
use crate::tree::{Item, Node, Variable, snapshot};
use core::cell::RefCell;
use core::panic::Location;
use std::sync::Arc;

/// A user's rewrite.
#[derive(Clone)]
pub(crate) struct Pass(Hook<()>);

impl Pass {
    #[track_caller]
    pub fn new(rewrite: impl Fn(&mut Editor) -> Result<(), Error> + Send + Sync + 'static) -> Self {
        let caller = Location::caller();
        Self(Arc::new(move |linker| Editor::run(linker, &rewrite, caller)))
    }

    pub(in crate::link) fn run(&self, linker: &mut Linker) -> Flow<()> {
        self.0(linker)
    }
}

impl core::fmt::Debug for Pass {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("Pass")
    }
}

/// Queues edits to a linked program, and applies them together. [`Options::rewrite`](crate::Options::rewrite) gives one.
///
/// The tree stays as it is until [`commit`](Self::commit). Each edit makes its code at once, with a [`Builder`].
pub struct Editor<'a> {
    linker: &'a mut Linker,
    context: RefCell<Context>,
    usage: Usage,
    root: Node,
    /// How many functions the module had at the last commit.
    functions: usize,
    /// The stages for which the linker's functions were made.
    linked_for: StageMask,
}

impl<'a> Editor<'a> {
    fn run(linker: &'a mut Linker, rewrite: &dyn Fn(&mut Editor) -> Result<(), Error>, caller: Caller) -> Flow<()> {
        let (usage, mut context) = (passes::remove_unreached(&mut linker.module), Context::new());
        let (root, functions) =
            (snapshot(&linker.module, &usage, &mut context.describer), linker.module.functions.len());
        let mut editor = Self { linker, context: context.into(), usage, root, functions, linked_for: 0 };
        let outcome = rewrite(&mut editor).and_then(|()| editor.apply(caller).map(drop));
        editor.linker.conclude(outcome)
    }

    /// The whole program, as of the last commit.
    pub fn root(&self) -> Node {
        self.root.clone()
    }

    /// The uniform, buffer, texture or sampler that an entry point takes under this name, even if nothing uses it yet.
    pub fn resource(&mut self, name: &str) -> Option<Variable> {
        let module = &self.linker.module;
        let resource = module.resources.iter().find(|resource| module[resource.variable].name == name)?;
        Some(self.context.get_mut().describer.variable(module, resource.variable))
    }

    /// Replaces one use of an expression by what `build` returns, which must have the same type.
    ///
    /// Any statements that `build` makes run just when the expression would have: after the operands to its left, only
    /// if its branch or its side of `&&` is taken, and on each pass if it is in a loop's condition.
    /// To wrap the node, or to keep parts of it, use [`Builder::original`].
    #[track_caller]
    pub fn replace(
        &mut self,
        node: &Node,
        build: impl FnOnce(&mut Builder) -> Result<Value, Error>,
    ) -> Result<(), Error> {
        let (Item::Expr(_), caller) = (self.replaceable(node)?, Location::caller()) else {
            return invalid("`replace` takes an expression; see `replace_statement`");
        };
        let build = |builder: &mut Builder| build(builder).and_then(|value| builder.replacement(node, value, caller));
        let (fragment, result) = self.fragment(node, Site::Instead, build)?;
        self.context.get_mut().queue.add(Fragment { result: Some(result), ..fragment });
        Ok(())
    }

    /// Moves an expression into a new variable, with the rules of [`Self::replace`].
    #[track_caller]
    pub fn hoist(&mut self, node: &Node, name: &'static str) -> Result<Variable, Error> {
        let (mut hoisted, caller) = (None, Location::caller());
        let mut build = |builder: &mut Builder| {
            if node.is_written() {
                return invalid("a place that is written to cannot be hoisted");
            }
            let value = builder.original(node)?;
            let variable = hoisted.insert(builder.declare(name, value)?);
            builder.variable(variable)
        };
        self.replace(node, |builder| build(builder).map_err(|error| error_at(caller, error.kind)))?;
        Ok(hoisted.expect("the edit has been built"))
    }

    /// Replaces a statement by those that `build` makes. [`Builder::keep`] puts it, or parts of it, among them.
    #[track_caller]
    pub fn replace_statement<T>(
        &mut self,
        node: &Node,
        build: impl FnOnce(&mut Builder) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Item::Statement(_) = self.replaceable(node)? else {
            return invalid("only a statement can be replaced by statements");
        };
        self.add_statements(node, Site::Instead, build)
    }

    /// Deletes a statement.
    #[track_caller]
    pub fn remove(&mut self, node: &Node) -> Result<(), Error> {
        self.replace_statement(node, |_| Ok(()))
    }

    /// Inserts statements before the one that `node` is or is in, after any that were inserted there earlier.
    #[track_caller]
    pub fn insert_before<T>(
        &mut self,
        node: &Node,
        build: impl FnOnce(&mut Builder) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.add_statements(node, Site::Before, build)
    }

    /// As [`Self::insert_before`], but after that statement.
    #[track_caller]
    pub fn insert_after<T>(
        &mut self,
        node: &Node,
        build: impl FnOnce(&mut Builder) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.add_statements(node, Site::After, build)
    }

    /// Forgets the queued edits.
    pub fn clear(&mut self) {
        self.context.get_mut().queue = Queue::new();
    }

    /// Applies and validates the queued edits, and removes what they leave unused. A rewrite ends with this in any case.
    ///
    /// Earlier nodes and values are stale afterwards. If this fails, so does the rewrite.
    #[track_caller]
    pub fn commit(&mut self) -> Result<(), Error> {
        if self.apply(Location::caller())? {
            self.usage = passes::remove_unreached(&mut self.linker.module);
            self.root = snapshot(&self.linker.module, &self.usage, &mut self.context.get_mut().describer);
        }
        Ok(())
    }

    #[track_caller]
    fn replaceable(&mut self, node: &Node) -> Result<Item, Error> {
        match node.item() {
            _ if !node.is_in_tree_of(&self.root) => refuse(ErrorKind::StaleEdit),
            _ if self.context.get_mut().queue.at(node, Site::Instead).next().is_some() => {
                refuse(ErrorKind::ConflictingEdits)
            }
            Item::Expr(_) if typing::is_fixed(&self.linker.module, node) => invalid(typing::FIXED),
            item => Ok(item),
        }
    }

    #[track_caller]
    fn add_statements<T>(
        &mut self,
        node: &Node,
        site: Site,
        build: impl FnOnce(&mut Builder) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let statement = match node.statement() {
            _ if !node.is_in_tree_of(&self.root) => return refuse(ErrorKind::StaleEdit),
            None => return invalid("this node is in no statement"),
            Some(statement) => statement,
        };
        let (fragment, result) = self.fragment(&statement, site, build)?;
        self.context.get_mut().queue.add(fragment);
        Ok(result)
    }

    /// Builds code for the function that `node` is in, apart from the tree.
    #[track_caller]
    fn fragment<T>(
        &mut self,
        node: &Node,
        site: Site,
        build: impl FnOnce(&mut Builder) -> Result<T, Error>,
    ) -> Result<(Fragment, T), Error> {
        let Some(Item::Function(function)) = node.function().map(|function| function.item()) else {
            return invalid(typing::FIXED);
        };
        let (stages, caller) = (self.usage.function(function), Location::caller());
        // A call links its function as it is written, whatever has been done to the tree's copy.
        if core::mem::replace(&mut self.linked_for, stages) != stages {
            self.linker.instances.forget();
        }
        let (context, output, mut built) = (&self.context, self.linker.module[function].output, None);
        context.borrow_mut().fragment = Some(Fragment::new(node, site, caller));
        let code = self.linker.attempt(caller, |linker| {
            let build =
                |linker: &mut Linker| Builder::within(linker, context, build).map(|result| built = Some(result));
            linker.in_stages(stages, |linker| linker.apart(output, build))
        })?;
        let (Some(((block, effects), requirements)), Some(fragment), Some(built)) =
            (code, context.borrow_mut().fragment.take(), built)
        else {
            unreachable!("a builder goes on after a jump")
        };
        Ok((Fragment { block, effects, requirements: Some((stages, requirements)), ..fragment }, built))
    }

    /// Returns whether there was anything to apply.
    fn apply(&mut self, caller: Caller) -> Result<bool, Error> {
        let queue = core::mem::replace(&mut self.context.get_mut().queue, Queue::new());
        let (root, functions) = (&self.root, self.functions);
        self.linker.attempt(caller, |linker| {
            if queue.fragments.is_empty() {
                return Ok(());
            }
            linker.conclude(queue.check())?;
            rebuild::functions(linker, &queue, root)?;
            put_first(&mut linker.module, functions);
            linker.instances.forget();
            let outcome = passes::validate(&linker.module);
            linker.conclude(outcome.map_err(|fault| error_at(queue.blame(fault.variable, caller), fault.kind)))
        })?;
        if !queue.fragments.is_empty() {
            (self.functions, self.linked_for) = (self.linker.module.functions.len(), 0);
        }
        Ok(!queue.fragments.is_empty())
    }
}

/// Moves the functions from `first` on, which call no others, before those that call them.
fn put_first(module: &mut Module, first: usize) {
    let count = module.functions.len();
    module.functions.rotate_left(first);
    let moved = |id: &mut FunctionId| id.0 = ((id.0 as usize + count - first) % count) as u32;
    for expr in &mut module.exprs {
        if let ExprKind::Call(function, _) = &mut expr.kind {
            moved(function);
        }
    }
    module.stages.iter_mut().for_each(|stage| moved(&mut stage.main));
}
