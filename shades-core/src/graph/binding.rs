//! What `#[binding(..)]` says.

/// The parts of a binding that the user fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExplicitBinding {
    /// The descriptor set.
    pub set: Option<u32>,
    /// The binding in that set.
    pub slot: Option<u32>,
}
