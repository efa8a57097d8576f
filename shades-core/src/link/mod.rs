//! Turns the graphs that entry points reach into one [`Module`].
//!
//! The linker runs each function's graph abstractly. An expression gives a [`Val`]: either an
//! expression for the GPU, or something that only the linker holds, such as a reference, closure or
//! iterator. Statements are emitted as a side effect, in Rust's order.
//!
//! - `build` makes typed expressions and statements, folding constants and tracking ranges.
//! - `cell` keeps what no variable of the GPU can hold, where it is assigned to or chosen at run time.
//! - `edit` lets users rewrite the module, and build functions, with the same means.
//! - `flow` turns Rust's branches, loops, labels and iterators into structured control flow.
//! - `gpu` links textures, atomics, barriers and subgroup operations.
//! - `proof` shows where a check that Rust's meaning needs is idle.
//! - `rust` gives the remaining nodes Rust's meaning: places, operators, patterns and calls.

mod build;
mod cell;
mod edit;
mod entry;
mod flow;
mod gpu;
mod lessons;
mod limits;
mod proof;
mod rust;
mod value;

use crate::error::{Error, ErrorKind};
use crate::few::Few;
use crate::graph::{self, Entry, StageKind};
use crate::ir::{Block, ExprId, Module, Reader, Reads, Stmt, Ty};
use crate::options::Settings;
use crate::target::Target;
use value::Val;

pub use edit::{Builder, Editor, ShaderFn, Value};
pub(crate) use edit::{Definition, Pass};

/// Links the stages of one program, in pipeline order.
pub(crate) fn link(entries: &[&'static Entry], target: Target, settings: &Settings) -> Result<Module, Error> {
    entry::check_given(entries, &settings.given)?;
    limits::with_enough_stack(|stack_depth| link_within(stack_depth, entries, target, settings))
}

fn link_within(
    stack_depth: usize,
    entries: &[&'static Entry],
    target: Target,
    settings: &Settings,
) -> Result<Module, Error> {
    let mut lessons = lessons::Lessons::default();
    loop {
        let mut linker = Linker::new(target, (entries[0].graph)());
        (linker.lessons, linker.stack_depth) = (lessons, stack_depth);
        if settings.style.has_lines {
            (linker.line_source, linker.module.lines) = (build::LineSource::Graph, Some(Box::default()));
        }
        linker.definitions.extend_from_slice(&settings.definitions);
        linker.module.memory.reader = if matches!(target, Target::Spirv(_)) { settings.reader } else { Reader::Driver };
        linker.module.is_editable = !settings.rewrites.is_empty() || !settings.definitions.is_empty();
        linker.zero(Ty::UNIT);
        if entries
            .iter()
            .zip(1..)
            .all(|(entry, next)| linker.stage(entry, entries.get(next).copied(), settings).is_ok())
            && !linker.lessons.spoil_attempt()
            && settings.definitions.last().is_none_or(|definition| definition.validate(&mut linker).is_ok())
            && settings
                .rewrites
                .iter()
                .all(|pass| linker.in_place_of(Stmt::Nothing, Block::default(), |linker| pass.run(linker)).is_ok())
            && linker.error.is_none()
            && !linker.lessons.spoil_attempt()
        {
            return Ok(linker.module);
        }
        if let Some(error) = linker.error.filter(|_| !linker.lessons.spoil_attempt()) {
            return Err(error);
        }
        lessons = linker.lessons.for_next_attempt();
    }
}

/// Why no value comes back.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
enum Stop {
    /// Control never gets here: the code has returned, jumped or discarded.
    Diverged,
    /// [`Linker::error`] says what is wrong. Without one, linking starts again with what it has learnt.
    Failed,
}

type Flow<T> = Result<T, Stop>;

/// One run of a function's graph.
#[derive(Clone, Copy)]
struct Frame {
    function: &'static graph::Function,
    /// Where its variables start in [`Linker::bindings`].
    bindings: u32,
    /// The frame that made the call, in [`Linker::frames`].
    caller: Option<u32>,
    types: LibraryTypes,
}

#[derive(Clone, Copy)]
struct Site {
    function: &'static graph::Function,
    node: graph::NodeId,
}

/// What `Self` and `Output` mean in a library function.
#[derive(Clone, Copy, PartialEq)]
struct LibraryTypes {
    this: Ty,
    output: Ty,
}

impl LibraryTypes {
    const NONE: Self = Self { this: Ty::UNIT, output: Ty::UNIT };
}

/// How a function touches what its callers can see.
#[derive(Clone, Copy, Default, PartialEq)]
struct Effects {
    reads: Reads,
    writes: Reads,
}

struct Linker {
    target: Target,
    stage: StageKind,
    module: Module,
    error: Option<Error>,
    /// Whether a failure has been handed to a user's closure, which may ignore it.
    has_stopped: bool,
    definitions: Vec<Definition>,
    /// The node being linked, in the current frame.
    node: graph::NodeId,
    /// The user's node that led into the library, while a library function is linked.
    site: Site,
    /// The line of the entry point or parameter, while that and not a node is being linked.
    interface_line: Option<u32>,
    line_source: build::LineSource,
    /// How many nodes are being linked inside one another, how many the current function allows, and how many the stack does.
    depth: usize,
    max_depth: usize,
    stack_depth: usize,
    nodes: usize,

    frames: Few<Frame, 8>,
    /// The current frame, and its index.
    frame: Frame,
    frame_index: u32,
    /// What each variable of each frame stands for.
    bindings: Vec<Val>,
    parts: value::Parts,
    iterators: flow::Iterators,
    cells: cell::Cells,
    lessons: lessons::Lessons,
    borrows: rust::Borrows,
    doubts: rust::Doubts,
    finds: rust::Finds,
    /// The statements of all open blocks, innermost last.
    open: Vec<Stmt>,
    scope: build::Scope,
    assumptions: Vec<proof::Assumption>,
    /// The latest mention of a temporary that nothing else mentions, whose variable a `let` can take over.
    fresh: Option<ExprId>,
    /// The counter of the innermost loop, which takes the name of the first variable that is bound to it.
    counter: Option<ExprId>,
    operands: build::OperandStack,
    exits: flow::Exits,
    effects: Effects,
    /// Whether `Self` or `Output` has been looked at since the function in the output began.
    library_types_used: bool,
    entry: entry::State,
    instances: rust::Instances,
    constants: rust::Constants,
}

impl Linker {
    fn new(target: Target, first: &'static graph::Function) -> Self {
        // Room for a typical shader, so that most never grow an array.
        let size = first.nodes.count().clamp(8, 256);
        let room = size * size.min(64) / 12 + size;
        let module = Module {
            room,
            exprs: Vec::with_capacity(room),
            lists: Vec::with_capacity(size * 2),
            stmts: Vec::with_capacity(size),
            variables: Vec::with_capacity(size * 5 / 8),
            ..Module::default()
        };
        Self {
            target,
            stage: StageKind::Compute,
            module,
            error: None,
            has_stopped: false,
            definitions: Vec::new(),
            node: 0,
            site: Site { function: first, node: 0 },
            interface_line: None,
            line_source: build::LineSource::Off,
            depth: 0,
            max_depth: limits::MAX_NESTING,
            stack_depth: limits::MAX_NESTING,
            nodes: 0,
            frames: Few::new(),
            frame: Frame { function: first, bindings: 0, caller: None, types: LibraryTypes::NONE },
            frame_index: 0,
            bindings: Vec::with_capacity(48),
            parts: value::Parts::default(),
            iterators: flow::Iterators::default(),
            cells: cell::Cells::default(),
            lessons: lessons::Lessons::default(),
            borrows: rust::Borrows::default(),
            doubts: rust::Doubts::default(),
            finds: rust::Finds::default(),
            open: Vec::with_capacity(32),
            scope: build::Scope::default(),
            assumptions: Vec::new(),
            fresh: None,
            counter: None,
            operands: build::OperandStack::default(),
            exits: flow::Exits::default(),
            effects: Effects::default(),
            library_types_used: false,
            entry: entry::State::new(target),
            instances: rust::Instances::default(),
            constants: rust::Constants::default(),
        }
    }

    /// The user's code that is being linked.
    #[inline]
    fn current_site(&self) -> Site {
        if self.frame.function.is_library() {
            self.site
        } else {
            Site { function: self.frame.function, node: self.node }
        }
    }

    /// The user's file and line that is being linked.
    fn source_line(&self) -> (&'static str, u32) {
        let Site { function, node } = self.current_site();
        (function.file, self.interface_line.unwrap_or_else(|| function.nodes.line(node).unwrap_or(0)))
    }

    #[cold]
    fn fail<T>(&mut self, kind: ErrorKind) -> Flow<T> {
        let (file, line) = self.source_line();
        self.error.get_or_insert(Error { kind, file, line });
        Err(Stop::Failed)
    }

    #[cold]
    fn unsupported<T>(&mut self, what: &'static str) -> Flow<T> {
        self.fail(ErrorKind::Unsupported(what))
    }

    /// The type that a description means in the current frame.
    #[inline]
    fn resolve(&mut self, described: &graph::Type) -> Ty {
        self.library_types_used |= matches!(described, graph::Type::This | graph::Type::Lane | graph::Type::Output);
        self.resolve_in(described, self.frame.types)
    }

    #[inline]
    fn resolve_in(&mut self, described: &graph::Type, types: LibraryTypes) -> Ty {
        match described {
            graph::Type::This => types.this,
            graph::Type::Output => types.output,
            graph::Type::Lane if types.this.is_numeric() => types.this.lane(),
            graph::Type::Lane => self.module.types.element(types.this).map_or(Ty::F32, |(element, _)| element),
            _ => self.module.types.intern(described),
        }
    }

    fn type_fact(&mut self, id: graph::FactId) -> Ty {
        match self.frame.function.fact(id) {
            graph::Fact::Type(described) => self.resolve(described),
            _ => unreachable!("the macro asked for a type"),
        }
    }
}

/// Turns divergence into `None`, where control flow goes on by another path.
fn reached<T>(result: Flow<T>) -> Flow<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Diverged) => Ok(None),
        Err(Stop::Failed) => Err(Stop::Failed),
    }
}
