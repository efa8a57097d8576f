//! Spells a module as GLSL. The versions differ only where [`Feature`] says so.

mod declaration;
mod expr;
mod helper;
mod line;
mod minify;
mod names;
mod number;
mod operation;
mod reserved;
mod resource;
mod stmt;
mod text;
mod texture;
mod types;
mod uniform;
mod varying;

use crate::few::Few;
use crate::interface::Reflection;
use crate::ir::{FunctionId, Line, Module, Shape, StageMask, VarId};
use crate::passes::Usage;
use crate::style::Style;
use crate::target::{Feature, Glsl, Target};
use names::{Name, Names};
use text::Text;

struct Printer<'a> {
    module: &'a Module,
    usage: &'a Usage,
    version: Glsl,
    out: Text,
    indent: usize,
    helpers: helper::Helpers,
    names: Names,
    variables: Vec<Name>,
    functions: Few<Name, 16>,
    /// By composite type: its name if it is printed as a struct, and where its members' names start.
    structs: Few<Option<(Name, usize)>, 12>,
    members: Few<Name, 32>,
    /// By resource: the name of its block. Then, for OpenGL, the name of each texture pair.
    bindings: Few<Name, 16>,
    /// For `#line`: the files by their numbers, and the current line unless the function has none.
    files: Vec<&'static str>,
    line: Option<Line>,
}

/// Puts the text of each stage in `code`, and adds the names that OpenGL needs to `reflection`.
pub(crate) fn print(
    module: &Module,
    usage: &Usage,
    version: Glsl,
    style: &Style,
    reflection: &mut Reflection,
    code: &mut [String],
) {
    let mut printer = Printer {
        module,
        usage,
        version,
        out: Text::default(),
        indent: 0,
        helpers: 0,
        names: Names::new(module.variables.len() + module.functions.len() + 16),
        variables: vec![Name::default(); module.variables.len()],
        functions: Few::new(),
        structs: Few::new(),
        members: Few::new(),
        bindings: Few::new(),
        files: Vec::new(),
        line: None,
    };
    if module.lines.is_some() {
        printer.files = [vec![""], module.files_of(usage.functions(StageMask::MAX))].concat();
        reflection.source_files.clone_from(&printer.files);
    }
    style.hash_name.iter().for_each(|hash| printer.names.hash_with(hash));
    // OpenGL links stages by name, so whatever they share is named once for all of them.
    printer.name_resources(reflection);
    printer.name_varyings(reflection);
    printer.name_types();
    if reflection.has_shared() {
        printer.name_uniforms(reflection);
    }
    if style.is_minified {
        printer.names.shorten();
    }
    printer.name_constants_and_functions();
    for (stage, code) in code.iter_mut().enumerate().take(module.stages.len()) {
        printer.out = Text::with_capacity(640 + module.exprs.len() * 12 / module.stages.len());
        printer.stage(stage, reflection);
        let text = core::mem::take(&mut printer.out).finish();
        *code = if style.is_minified { minify::minify(&text) } else { text };
    }
}

impl Printer<'_> {
    fn has(&self, feature: Feature) -> bool {
        Target::Glsl(self.version).has(feature)
    }

    fn is_vulkan(&self) -> bool {
        self.version == Glsl::Vulkan450
    }

    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.out.push(text);
    }

    #[inline(always)]
    fn push_name(&mut self, name: Name) {
        self.names.print(&name, &mut self.out);
    }

    #[inline(always)]
    fn push_variable(&mut self, variable: VarId) {
        self.names.print(&self.variables[variable.0 as usize], &mut self.out);
    }

    #[inline]
    fn name_variable(&mut self, variable: VarId, parts: &[&str]) -> Name {
        let name = self.names.claim(parts);
        self.variables[variable.0 as usize] = name;
        name
    }

    fn name_types(&mut self) {
        let types = &self.module.types;
        self.structs.resize(types.composites().count(), None);
        for ty in types.composites().filter(|&ty| self.usage.ty(ty) != 0 && types.has_data(ty)) {
            match types.shape(ty) {
                Shape::Record(record) => {
                    let name = self.names.claim(&[if record.name.is_empty() { "Tuple" } else { record.name }]);
                    self.structs[types::index(ty)] = Some((name, self.members.len()));
                    let scope = self.names.enter();
                    self.members.extend(types.members(ty).iter().map(|member| self.names.claim_in(1, &[member.name])));
                    self.names.leave(scope);
                }
                // Without arrays of arrays, the inner one is a struct's only member. That keeps its layout.
                Shape::Array(element, _)
                    if matches!(types.shape(element), Shape::Array(..)) && !self.has(Feature::ArraysOfArrays) =>
                {
                    self.structs[types::index(element)].get_or_insert_with(|| (self.names.claim(&["Row"]), 0));
                }
                _ => {}
            }
        }
    }

    fn name_constants_and_functions(&mut self) {
        let (module, usage) = (self.module, self.usage);
        for &(constant, _) in module.constants.iter().filter(|&&(constant, _)| usage.variable(constant) != 0) {
            self.name_variable(constant, &[module[constant].name]);
        }
        let functions = (0..).map(FunctionId).zip(&module.functions).map(|(id, function)| {
            let is_named = usage.function(id) != 0 && module.stages.iter().all(|stage| stage.main != id);
            if is_named { self.names.claim(&[function.source.name]) } else { Name::default() }
        });
        self.functions.extend(functions);
    }
}
