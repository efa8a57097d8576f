//! Entry points.

use super::interface::check_input;
use super::mode::ModeName;
use super::{Emission, Feed, Field, Graph, Mode, Register, Role, StageKind, Type};

/// A function that a stage starts in.
pub struct Entry {
    /// Which stage.
    pub kind: StageKind,
    /// The function.
    pub graph: Graph,
    /// The Rust line of its name.
    pub line: u32,
    /// Where each argument comes from.
    pub params: &'static [EntryParam],
    /// The type that it returns, or that a geometry stage emits.
    pub output: &'static Type,
    /// Its settings.
    pub mode: Mode,
    /// The size of a compute stage's workgroup; ones in other stages.
    pub workgroup_size: [u32; 3],
}

/// A parameter of an [`Entry`].
pub struct EntryParam {
    /// The name, the type behind any reference, and the attributes of an input.
    pub field: Field,
    /// Where the argument comes from.
    pub role: Role,
    /// Its `#[binding(..)]`s.
    pub registers: &'static [Register],
    /// Its Rust line.
    pub line: u32,
}

impl Entry {
    /// How many vertices the stage takes at once, if it takes an array of them.
    pub(crate) fn vertices(&self) -> Option<usize> {
        let array = self.params.iter().find(|param| param.field.placement.feed == Feed::Vertices)?;
        Some(array.field.ty.element()?.1)
    }

    pub(crate) fn geometry_input(&self) -> ModeName {
        self.vertices().and_then(Emission::input).expect("rustc has checked a geometry stage's input")
    }
}

impl EntryParam {
    /// Panics if a stage of this kind cannot take the parameter. In a `const` item that is a compile error.
    #[track_caller]
    pub const fn check(&self, stage: StageKind) {
        let ty = self.field.ty;
        match self.role {
            Role::Input => check_input(&self.field, stage),
            Role::Workgroup if !matches!(stage, StageKind::Compute) => {
                panic!("only a compute stage has workgroup memory")
            }
            role => {
                let placement = self.field.placement;
                assert!(
                    placement.component.is_none() && placement.index.is_none() && placement.interpolation.is_none(),
                    "a loose uniform has only a plain `#[location(n)]`"
                );
                role.check(ty);
            }
        }
    }
}
