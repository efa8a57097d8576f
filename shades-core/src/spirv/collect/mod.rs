//! Step one: the instructions for all that a stage reaches. Types, constants and variables are added on first use.

mod block;
mod debug;
mod expr;
mod function;
mod globals;
mod memory;
mod operation;
mod precision;
mod primitive;
mod resource;
mod stage;
mod table;
mod texture;
mod types;
mod varying;

use super::words::{Class, Id, Ids, Sections, append, instruction};
use crate::few::Few;
use crate::ir::{Line, Module, Stage, StageMask};
use crate::passes::Usage;
use crate::style::Style;
use crate::target::Spirv;
use spirv::Op;
use table::Table;

/// Any word that is no id would do. Zeroed memory takes the allocator longer.
const UNSET: Id = 1;

/// Marks a key of [`Collector::pairs`] that is neither a type nor an id.
const HASHED: u64 = 1 << 62;

pub(super) struct Collected {
    pub sections: Sections,
    pub ids: Ids,
    /// Whether an instruction was longer than its first word can say.
    pub overflowed: bool,
}

struct Collector<'a> {
    module: &'a Module,
    usage: &'a Usage,
    stage: &'a Stage,
    mask: StageMask,
    version: Spirv,
    style: &'a Style,
    out: Collected,

    /// By type and then by [`types::Form`]; [`UNSET`] until it is used, as in the next two.
    types: &'a mut [[Id; 3]],
    /// By variable: its value, or if it is in memory the pointer to it.
    values: &'a mut [Id],
    pointers: &'a mut [Id],
    /// The `u32` constants that index members, by value.
    small_words: [Id; 16],
    /// Other scalar constants by type and bits, and pointer types by pointee and storage class. Only an id has its top bit set.
    /// Also, from the hash of any other global instruction, marked with [`HASHED`], to where it stands.
    pairs: Table,
    /// The global variables that the entry point lists.
    interface: Few<Id, 16>,
    import: Option<Id>,
    queries_images: bool,

    /// The block being written, unless the last one has ended.
    block: Option<Id>,
    /// The current Rust line, unless the function has none.
    line: Option<Line>,
    /// Where `break` and `continue` go.
    exits: (Id, Id),
    /// The operands of instructions whose later operands are still being collected.
    operands: Vec<u32>,
}

pub(super) fn stage(module: &Module, usage: &Usage, position: usize, version: Spirv, style: &Style) -> Collected {
    let size = module.exprs.len();
    let sections = Sections {
        preamble: Vec::with_capacity(64),
        debug: Default::default(),
        non_uniform: Vec::new(),
        relaxed: Vec::new(),
        decorations: Vec::with_capacity(240),
        globals: Vec::with_capacity(192 + size * 3 / 4),
        functions: Vec::with_capacity(256 + size * 5),
        locals: Vec::with_capacity(size / 32 * 4),
    };
    let mut ids = vec![UNSET; 2 * module.variables.len() + 3 * module.types.count()];
    let (values, rest) = ids.split_at_mut(module.variables.len());
    let (pointers, types) = rest.split_at_mut(module.variables.len());
    let mut collector = Collector {
        module,
        usage,
        stage: &module.stages[position],
        mask: 1 << position,
        version,
        style,
        out: Collected { sections, ids: Ids::default(), overflowed: false },
        types: types.as_chunks_mut().0,
        values,
        pointers,
        small_words: [UNSET; 16],
        pairs: Table::new(24 + size / 10),
        interface: Few::new(),
        import: None,
        queries_images: false,
        block: None,
        line: None,
        exits: (0, 0),
        operands: Vec::with_capacity(32),
    };
    collector.out.ids.functions.reserve(usage.functions(collector.mask).count());
    // Callers come before their callees.
    usage.functions(collector.mask).rev().for_each(|function| collector.function(function));
    collector.preamble(Class::Function.id(collector.stage.main.0));
    if style.has_names {
        collector.annotate_module();
    }
    collector.out
}

impl Collector<'_> {
    #[inline]
    fn id(&mut self, class: Class) -> Id {
        self.out.ids.add(class)
    }

    /// Adds an instruction without a result to the current block.
    #[inline]
    fn emit<const N: usize>(&mut self, op: Op, operands: [u32; N]) {
        instruction(&mut self.out.sections.functions, op, operands);
    }

    #[inline(always)]
    fn compute<const N: usize>(&mut self, op: Op, ty: Id, operands: [u32; N]) -> Id {
        self.out.compute(op, ty, operands)
    }

    /// As [`Self::compute`], with the operands that have been pushed from `first` on.
    #[inline]
    fn compute_pushed(&mut self, op: Op, ty: Id, first: usize) -> Id {
        let id = self.out.compute_many(op, ty, &self.operands[first..]);
        self.operands.truncate(first);
        id
    }
}

impl Collected {
    /// The first word of an instruction whose length the shader decides.
    #[inline]
    fn first_word(&mut self, op: Op, operands: usize) -> u32 {
        self.overflowed |= operands >= usize::from(u16::MAX);
        self.ids.literal((operands as u32 + 1) << 16 | op as u32)
    }

    /// Adds an instruction with a result to the current block.
    #[inline]
    fn compute<const N: usize>(&mut self, op: Op, ty: Id, operands: [u32; N]) -> Id {
        let id = self.ids.add(Class::Result);
        append(&mut self.sections.functions, [(N as u32 + 3) << 16 | op as u32, ty, id], operands);
        id
    }

    /// As [`Self::compute`], for any number of operands.
    fn compute_many(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        match *operands {
            [a] => return self.compute(op, ty, [a]),
            [a, b] => return self.compute(op, ty, [a, b]),
            [a, b, c] => return self.compute(op, ty, [a, b, c]),
            [a, b, c, d] => return self.compute(op, ty, [a, b, c, d]),
            [a, b, c, d, e] => return self.compute(op, ty, [a, b, c, d, e]),
            _ => {}
        }
        let (id, first) = (self.ids.add(Class::Result), self.first_word(op, operands.len() + 2));
        self.sections.functions.extend_from_slice(&[first, ty, id]);
        self.sections.functions.extend_from_slice(operands);
        id
    }
}
