//! Entry points, and the checks on their interfaces that rustc runs at compile time.

use super::resource::is_data;
use super::{BuiltIn, Direction, ExplicitBinding, Field, Graph, Role, StageKind, Type};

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
    /// The type that it returns.
    pub output: &'static Type,
    /// The size of a compute stage's workgroup; ones in other stages.
    pub workgroup_size: [u32; 3],
}

/// A parameter of an [`Entry`].
pub struct EntryParam {
    /// The name, the type behind any reference, and the attributes of an input.
    pub field: Field,
    /// Where the argument comes from.
    pub role: Role,
    /// Its `#[binding(..)]`.
    pub binding: ExplicitBinding,
    /// Its Rust line.
    pub line: u32,
}

// These run in `const` items that carry the user's span, where a panic is a compile error.
impl Entry {
    /// Panics if no device can run a workgroup of this size.
    #[track_caller]
    pub const fn check_workgroup(&self) {
        let [x, y, z] = self.workgroup_size;
        assert!(x > 0 && y > 0 && z > 0, "a workgroup's size cannot be zero");
        assert!(
            z <= 64 && x.saturating_mul(y).saturating_mul(z) <= 1024,
            "a workgroup holds at most 1,024 invocations, and is at most 64 deep"
        );
    }
}

impl EntryParam {
    /// Panics if a stage of this kind cannot take the parameter.
    #[track_caller]
    pub const fn check(&self, stage: StageKind) {
        let ty = self.field.ty;
        match self.role {
            Role::Input => {
                assert!(!matches!(ty, Type::Handle(_)), "a texture or sampler is taken by reference");
                let is_varyings = matches!(stage, StageKind::Fragment) && self.field.builtin.is_none();
                assert!(
                    !is_varyings || (matches!(ty, Type::Struct(_) | Type::Tuple(_)) && self.field.location.is_none()),
                    "a fragment stage takes its varyings as the struct that the vertex stage returns, with any locations on its fields"
                );
                check_interface(&self.field, stage, Direction::In);
            }
            role => role.check(ty),
        }
    }
}

impl StageKind {
    /// Panics if a stage of this kind cannot return the type.
    #[track_caller]
    pub const fn check_output(self, ty: &'static Type) {
        let output = self.output(ty);
        check_interface(&output, self, Direction::Out);
        assert!(
            !matches!(self, Self::Vertex) || count_built_in(&output, BuiltIn::Position) == 1,
            "a vertex stage must return a `Vec4`, or a struct with one `#[builtin(position)]` field"
        );
        assert!(
            count_built_in(&output, BuiltIn::FragDepth) < 2 && count_built_in(&output, BuiltIn::PointSize) < 2,
            "a stage cannot write the same built-in twice"
        );
    }

    /// The returned value as the root of the stage's outputs.
    pub(crate) const fn output(self, ty: &'static Type) -> Field {
        let mut root = Field::new("color", ty);
        if matches!((self, ty), (Self::Vertex, Type::Vector(super::Scalar::F32, 4))) {
            root.builtin = Some(BuiltIn::Position);
        }
        root
    }
}

#[track_caller]
const fn check_interface(field: &Field, stage: StageKind, direction: Direction) {
    if let Some(builtin) = field.builtin {
        // One struct serves both stages, so a fragment stage is handed the vertex stage's built-ins.
        let handed_on = matches!((stage, direction, builtin), (StageKind::Fragment, Direction::In, BuiltIn::PointSize));
        assert!(
            handed_on || builtin.at(stage, direction).is_some(),
            "{}",
            match direction {
                Direction::In => "this stage is not given this built-in",
                Direction::Out => "this stage cannot write this built-in",
            }
        );
        return;
    }
    match field.ty {
        Type::Tuple(_) | Type::Struct(_) => {
            let fields = field.ty.fields();
            let mut index = 0;
            while index < fields.len() {
                check_interface(&fields[index], stage, direction);
                index += 1;
            }
        }
        _ if matches!(stage, StageKind::Compute) => {
            panic!("a compute stage has only built-in inputs and returns nothing: pass data in buffers")
        }
        Type::Array(element, _) => check_interface(&Field::new("", element), stage, direction),
        ty => assert!(
            is_data(ty),
            "a stage's inputs and outputs must be plain data; take a texture or sampler by reference"
        ),
    }
}

const fn count_built_in(field: &Field, wanted: BuiltIn) -> usize {
    if let Some(builtin) = field.builtin {
        return (builtin as u8 == wanted as u8) as usize;
    }
    if let Type::Array(element, len) = field.ty {
        return count_built_in(&Field::new("", element), wanted).saturating_mul(*len);
    }
    let fields = field.ty.fields();
    let (mut index, mut count) = (0, 0);
    while index < fields.len() {
        count += count_built_in(&fields[index], wanted);
        index += 1;
    }
    count
}
