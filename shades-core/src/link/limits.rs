//! What keeps the linker's stack, time and memory bounded, and the output's size.

use super::{Flow, Linker};
use crate::error::{Error, ErrorKind};
use crate::ir::Ty;

/// Expressions inside one another in a function of the output. Each level takes stack, here and in the back ends:
/// about 3 KiB in a debug build, which must fit the 1 MiB that a main thread has on Windows.
pub(super) const MAX_NESTING: usize = 320;
/// The same, over a whole chain of calls. More than [`MAX_NESTING`] are linked on a thread with a stack for them.
const MAX_DEPTH: usize = 8192;
const STACK_PER_LEVEL: usize = 8 << 10;
pub(super) const MAX_CALL_DEPTH: usize = 256;
/// Nodes in all linked bodies. A function counts again each time that it is inlined or specialised.
const MAX_NODES: usize = 2_000_000;
/// Of a value that is not in a buffer.
const MAX_SCALARS: u32 = 1 << 20;

const TOO_NESTED: ErrorKind = ErrorKind::Limit { what: "expressions inside one another", limit: MAX_NESTING };

/// Runs `link`, which takes the depth that its stack allows. If the caller's stack is too small, it runs again on a thread.
#[inline]
pub(super) fn with_enough_stack<T: Send>(link: impl Fn(usize) -> Result<T, Error> + Sync) -> Result<T, Error> {
    link(MAX_NESTING).or_else(|error| if error.kind == TOO_NESTED { on_large_stack(&link, error) } else { Err(error) })
}

/// Where there are no threads, the first error stands.
#[cold]
fn on_large_stack<T: Send>(link: &(impl Fn(usize) -> Result<T, Error> + Sync), error: Error) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(MAX_DEPTH * STACK_PER_LEVEL);
        let thread = builder.spawn_scoped(scope, || link(MAX_DEPTH)).map_err(|_| error)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Linker {
    #[cold]
    pub(super) fn limit<T>(&mut self, what: &'static str, limit: usize) -> Flow<T> {
        self.fail(ErrorKind::Limit { what, limit })
    }

    /// Counts work that the size of the source does not bound.
    pub(super) fn spend(&mut self, nodes: usize) -> Flow<()> {
        self.nodes = self.nodes.saturating_add(nodes);
        if self.nodes > MAX_NODES { self.limit("operations, counting each inlined call", MAX_NODES) } else { Ok(()) }
    }

    /// Refuses a value that is too large. The linker goes on, but its result will be the error.
    #[inline(never)]
    pub(super) fn check_size(&mut self, ty: Ty) {
        if self.module.types.scalars(ty) > MAX_SCALARS {
            _ = self.limit::<()>("scalars in one value outside a buffer", MAX_SCALARS as usize);
        }
    }

    /// As [`Self::check_size`], for a value that GLSL spells out scalar by scalar.
    #[inline(never)]
    pub(super) fn count_zeros(&mut self, ty: Ty) {
        self.check_size(ty);
        _ = self.spend(self.module.types.scalars(ty) as usize);
    }

    /// Runs `inner` one level deeper.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.depth == self.max_depth {
            return self.too_deep();
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    #[cold]
    pub(super) fn too_deep<T>(&mut self) -> Flow<T> {
        match self.depth {
            MAX_DEPTH => self.limit("expressions inside one another, over a chain of calls", MAX_DEPTH),
            _ => self.fail(TOO_NESTED),
        }
    }

    /// Starts to count the nesting of a new function. Returns the [`Linker::max_depth`] to go back to.
    #[inline]
    pub(super) fn restart_nesting(&mut self) -> usize {
        core::mem::replace(&mut self.max_depth, self.stack_depth.min(self.depth + MAX_NESTING))
    }
}
