//! WGSL, whose groups and bindings are those of the reflection.

use super::read::Stage;
use super::{HostSlot, Source};
use crate::error::Error;
use crate::graph::StageKind;
use crate::interface::Reflection;
use crate::target::Feature;
use naga::back::wgsl::{WriterFlags, write_string};

/// WGSL requires this line, which naga neither writes nor parses.
pub(crate) const ENABLE_SUBGROUPS: &str = "enable subgroups;\n";

pub(crate) fn write(stage: &Stage, reflection: &Reflection) -> Result<Source, Error> {
    let text = write_string(&stage.module, &stage.info, WriterFlags::empty());
    let text = text.map_err(|error| stage.origin.refusal(&error))?;
    // The shortest decimal for this float lies above it, and browsers refuse such a literal.
    let mut text = text.replace(&format!("{}f", f32::MAX), "0x1.fffffep+127f");
    // Browsers refuse these operations in any branch that they cannot prove to be uniform.
    if stage.kind == StageKind::Fragment {
        text.insert_str(0, "diagnostic(off, derivative_uniformity);\n");
    }
    if stage.kind != StageKind::Vertex && reflection.requirements.contains(Feature::Subgroups) {
        text.insert_str(0, "diagnostic(off, subgroup_uniformity);\n");
        text.insert_str(0, ENABLE_SUBGROUPS);
    }
    let slots = stage.resources(reflection).map(HostSlot::of).collect();
    Ok(Source { text, entry_point: "main".to_owned(), slots, ..Source::default() })
}
