//! What each stage, target, option and part of the language costs, for each node of the linked program.

use std::hint::black_box;

use shades_core::edit::Kind;
use shades_core::naga::Language;
use shades_core::prelude::*;
use shades_core::{Error, Resolver, Target};

use super::permutations;
use crate::Result;
use crate::markdown::{head, row};
use crate::shaders::{CASES, pbr, permuted, stages};
use crate::timing::{self, median};
use crate::workload::Code;

/// How many of the dearest cases get a row.
const WORST: usize = 5;

struct Cost {
    name: String,
    nodes: usize,
    microseconds: f64,
}

impl Cost {
    fn new<T>(
        name: impl ToString,
        tree: &shades_core::edit::Node,
        emit: impl Fn() -> std::result::Result<T, Error>,
    ) -> Result<Self> {
        let [time] = timing::measure([Some(&|| Ok(black_box(emit()?)).map(|_| Code::Spirv(Vec::new())))])?;
        Ok(Self {
            name: name.to_string(),
            nodes: tree.subtree().count(),
            microseconds: time.ok_or("not measured")?.microseconds,
        })
    }

    fn per_node(&self) -> f64 {
        self.microseconds * 1e3 / self.nodes as f64
    }
}

/// Measures a program or stage with these options, which may be for either language.
macro_rules! cost {
    ($name:expr, $program:expr, $options:expr) => {{
        let (program, options): (_, Options<Target>) = ($program, $options);
        let tree = program.tree(options.clone())?;
        match options.version {
            Target::Glsl(version) => Cost::new($name, &tree, || program.glsl(options.with_version(version)))?,
            Target::Spirv(version) => Cost::new($name, &tree, || program.spirv(options.with_version(version)))?,
        }
    }};
}

/// Is asked about everything, and leaves it all to the default rules.
struct Everything;

impl Resolver for Everything {}

fn options(target: impl Into<Target>) -> Options<Target> {
    Options::new(target.into())
}

/// The test suite's program of this name.
fn case(name: &str) -> Result<shades_tests::Case> {
    Ok(CASES.iter().find(|(own, _)| *own == name).ok_or_else(|| format!("there is no case `{name}`"))?.1())
}

fn features() -> Result<Vec<Cost>> {
    let (pbr, spirv, glsl) = (pbr::fs::stage(), Spirv::Vulkan1_1, Glsl::Core450);
    let mut costs = Vec::new();
    for target in Spirv::ALL.map(Target::from).into_iter().chain(Glsl::ALL.map(Target::from)) {
        costs.push(cost!(format!("pbr for `{target}`"), pbr, options(target)));
    }
    let hoists_calls = options(spirv).rewrite(|editor| {
        let calls = editor.root().subtree().filter(|node| matches!(node.kind(), Kind::Call { .. }));
        calls.into_iter().try_for_each(|call| editor.hoist(&call, "called").map(drop))
    });
    costs.extend([
        cost!("Five stages as SPIR-V", stages::program(), options(spirv)),
        cost!("Five stages as GLSL", stages::program(), options(glsl)),
        cost!("pbr with ten constants given", permuted::fs::stage(), permutations::options(spirv.into(), u32::MAX)),
        cost!("pbr with ten constants open", permuted::fs::stage(), options(spirv)),
        Cost::new("pbr with a resolver", &pbr.tree(spirv)?, || pbr.spirv_with(spirv, &mut Everything))?,
        cost!("pbr with each call rewritten", pbr, hoists_calls),
        cost!("pbr with debug information as SPIR-V", pbr, options(spirv).debug_info()),
        cost!("pbr with debug information as GLSL", pbr, options(glsl).debug_info()),
        cost!("pbr minified", pbr, Options::new(glsl).minify().with_version(glsl.into())),
        cost!("pbr for wgpu", pbr, Options::new(spirv).for_wgpu().with_version(spirv.into())),
        cost!("A compute stage", case("real_pcg_sampling")?.compute, options(spirv)),
        cost!("Generics", case("rich_generic_bounds")?.fragment, options(spirv)),
        cost!("Enums with data", case("rich_data_enums")?.fragment, options(spirv)),
        cost!("Bit counts, emulated on ES 3.00", case("core_bit_methods")?.fragment, options(Glsl::Es300)),
    ]);
    for (name, language) in [("WGSL", Language::Wgsl), ("MSL", Language::Msl), ("HLSL", Language::Hlsl)] {
        costs.push(Cost::new(format!("pbr through naga to {name}"), &pbr.tree(spirv)?, || pbr.translate(language))?);
    }
    Ok(costs)
}

/// The test suite's programs, which use every part of the language. The dearest come first.
fn cases(target: Target) -> Result<Vec<Cost>> {
    let mut costs = Vec::new();
    for (name, case) in CASES {
        costs.push(cost!(format!("`{name}`"), case().fragment, options(target)));
    }
    costs.sort_by(|a, b| b.per_node().total_cmp(&a.per_node()));
    Ok(costs)
}

pub fn print() -> Result<()> {
    let features = features()?;
    let cases = [("SPIR-V", cases(Spirv::Vulkan1_1.into())?), ("ES 3.00", cases(Glsl::Es300.into())?)];
    let all = features.iter().chain(cases.iter().flat_map(|(_, costs)| costs));
    let usual = median(all.map(Cost::per_node).collect());
    let print = |name: &str, cost: &Cost| {
        let figures =
            [cost.microseconds, cost.per_node(), cost.per_node() / usual].map(|figure| format!("{figure:.1}"));
        row(&[&[name.to_owned(), cost.nodes.to_string()][..], &figures].concat());
    };
    head("Cost by feature", 1, &["Program", "Nodes", "µs", "ns per node", "Times the median"]);
    features.iter().for_each(|cost| print(&cost.name, cost));
    for (target, costs) in &cases {
        let middle = &costs[costs.len() / 2];
        print(&format!("Middle one of {} cases as {target}", costs.len()), middle);
        costs[..WORST].iter().for_each(|cost| print(&format!("{} as {target}", cost.name), cost));
    }
    let dear = cases.each_ref().map(|(_, costs)| costs.iter().filter(|cost| cost.per_node() > 2.0 * usual).count());
    println!("\nCases above twice the median: {} as SPIR-V, and {} as ES 3.00.", dear[0], dear[1]);
    Ok(())
}
