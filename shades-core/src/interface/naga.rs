//! The parts of an interface that wgpu lacks.

use crate::error::{Error, ErrorKind};
use crate::graph::{BuiltIn, Direction, Role, StageKind};
use crate::ir::{BuiltInVariable, Module, Reader, Stage};
use crate::passes::Usage;

#[cold]
pub(crate) fn check_for_naga(module: &Module, usage: &Usage) -> Result<(), Error> {
    let refuse = |what, file, line| Err(Error { kind: ErrorKind::NotInWgpu(what), file, line });
    for Stage { entry, file, inputs, outputs, built_ins, .. } in &module.stages {
        match entry.kind {
            StageKind::TessControl | StageKind::TessEvaluation => {
                return refuse("tessellation stages", file, entry.line);
            }
            StageKind::Geometry => return refuse("geometry stages", file, entry.line),
            _ => {}
        }
        for own in built_ins.iter().filter(|own| usage.variable(own.variable) != 0) {
            if let Some(what) = missing_built_in(own, module.memory.reader) {
                return refuse(what, file, own.line);
            }
        }
        if let Some(varying) = inputs.iter().chain(outputs).find(|varying| varying.first_lane().is_some()) {
            return refuse("`component` in a location; give the value a location of its own", file, varying.line);
        }
    }
    let mut pushed = module.resources.iter().filter(|own| own.role == Role::PushConstant);
    match pushed.find(|own| usage.variable(own.variable) != 0 && module.types.has_array(module[own.variable].ty)) {
        Some(own) => refuse("arrays in push constants; use a `#[uniform]`", own.file, own.declared.line),
        None => Ok(()),
    }
}

fn missing_built_in(own: &BuiltInVariable, reader: Reader) -> Option<&'static str> {
    Some(match own.built_in {
        BuiltIn::Layer => "`layer` built-in; draw each layer in a pass of its own",
        BuiltIn::ViewportIndex => "`viewport_index`",
        BuiltIn::BaseVertex => "`base_vertex`; pass it as a push constant",
        BuiltIn::BaseInstance => "`base_instance`; pass it as a push constant",
        BuiltIn::SamplePosition => "`sample_position`",
        BuiltIn::HelperInvocation => "`helper_invocation`",
        BuiltIn::CullDistances => "`cull_distances`",
        BuiltIn::ClipDistances if own.access.direction == Direction::In => {
            "`clip_distances` in a fragment stage; hand them on in another field too"
        }
        // naga reads these two, but only some of wgpu's back ends have them.
        BuiltIn::PointSize if reader == Reader::MendedNaga => "`point_size`: its points are one pixel, so draw quads",
        BuiltIn::PointCoord if reader == Reader::MendedNaga => "`point_coord`: its points are one pixel, so draw quads",
        _ => return None,
    })
}
