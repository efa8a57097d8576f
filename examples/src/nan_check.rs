//! A rewrite that paints magenta wherever a fragment stage would write a NaN.

use shades_core::edit::{DataType, Editor, Kind, Node};
use shades_core::graph::ScopedHandle;
use shades_core::prelude::*;
use shades_core::{Error, StageKind};

pub const MAGENTA: Vec4 = vec4(1.0, 0.0, 1.0, 1.0);

#[shader]
pub fn magenta_if_nan(color: Vec4) -> Vec4 {
    if color.is_nan() { MAGENTA } else { color }
}

/// Pass this to `Options::rewrite`. It works on any program.
pub fn paint_nan(editor: &mut Editor) -> Result<(), Error> {
    let is_fragment = |node: &Node| matches!(node.kind(), Kind::Function { entry: Some(StageKind::Fragment), .. });
    let is_color = |place: &Node| {
        let is_output = matches!(place.kind(), Kind::Variable(it) if matches!(it.handle(), ScopedHandle::Output(_)));
        is_output && place.is_written() && *place.ty() == DataType::of::<Vec4>()
    };
    for place in editor.root().children().filter(is_fragment).flat_map(|main| main.subtree()).filter(is_color) {
        let Some(value) = place.statement().and_then(|assignment| assignment.child(1)) else { continue };
        editor.replace(&value, |builder| {
            let color = builder.original(&value)?;
            builder.call::<magenta_if_nan>(&[color])
        })?;
    }
    Ok(())
}
