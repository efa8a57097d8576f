//! A program as naga's modules.

use crate::error::{Error, ErrorKind};
use crate::graph::{Entry, StageKind};
use crate::interface::{Reflection, Resolver};
use crate::options::Options;
use crate::program::to_spirv;
use crate::target::Spirv;
use naga::Module;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

/// One stage, validated. Its entry point is called `main`.
pub(crate) struct Stage {
    pub kind: StageKind,
    pub origin: Origin,
    pub module: Module,
    pub info: ModuleInfo,
}

/// The function that a stage comes from, for labels and errors.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    #[cfg_attr(not(feature = "wgpu"), allow(dead_code, reason = "only wgpu has labels"))]
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
}

impl Origin {
    pub fn error(self, kind: ErrorKind) -> Error {
        Error { kind, file: self.file, line: self.line }
    }

    /// The error for what naga refuses, with each of its causes.
    pub fn refusal(self, error: &dyn core::error::Error) -> Error {
        let causes = core::iter::successors(Some(error), |error| error.source()).map(|it| it.to_string());
        self.error(ErrorKind::Naga(Vec::from_iter(causes).join(": ")))
    }
}

pub(crate) fn read<Version>(
    entries: &[&'static Entry],
    options: Options<Version>,
    resolver: Option<&mut dyn Resolver>,
) -> Result<(Vec<Stage>, Reflection), Error> {
    let mut options = Options { version: Spirv::Vulkan1_1, settings: options.settings }.for_wgpu().debug_names();
    // naga keeps none of these.
    let style = &mut options.settings.style;
    (style.has_lines, style.read_source, style.is_mediump) = (false, None, false);
    let mut code = vec![Vec::new(); entries.len()];
    let reflection = to_spirv(entries, &options, resolver, &mut code)?;
    let stages = entries.iter().zip(&code).map(|(entry, words)| {
        let function = (entry.graph)();
        Stage::read(entry.kind, Origin { name: function.name, file: function.file, line: entry.line }, words)
    });
    Ok((stages.collect::<Result<_, _>>()?, reflection))
}

impl Stage {
    pub fn read(kind: StageKind, origin: Origin, words: &[u32]) -> Result<Self, Error> {
        if words.get(2) != Some(&crate::spirv::FOR_NAGA) {
            let what = "wgpu would misread SPIR-V that is meant for Vulkan; emit it with `Options::for_wgpu`";
            return Err(origin.error(ErrorKind::Unsupported(what)));
        }
        // Positions are in wgpu's clip space already, and not in Vulkan's.
        let options = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
        let reader = naga::front::spv::Frontend::new(words.iter().copied(), &options);
        let mut module = reader.parse().map_err(|error| origin.refusal(&error))?;
        super::mend::mend(&mut module);
        let validated = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
        Ok(Self { kind, origin, info: validated.map_err(|error| origin.refusal(error.as_inner()))?, module })
    }
}
