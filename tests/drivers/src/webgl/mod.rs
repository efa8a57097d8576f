//! Runs jobs on a browser's WebGL 2, whose translator is stricter than any driver's compiler.

mod browser;

use std::sync::{Mutex, OnceLock, PoisonError};

use serde_json::{Value, json};

use crate::report::{During, with_sources};
use crate::{ColorTarget, Constant, Data, Draw, Frame, Numbers, Resource, Result, Stage, Uniform, Vertices};
pub use browser::Browser;

/// The process's page in headless Chromium, which draws with SwiftShader.
pub struct WebGl {
    name: String,
    browser: Mutex<Browser>,
}

impl WebGl {
    /// Starts the browser on first use.
    pub fn get() -> Result<&'static Self> {
        static SHARED: OnceLock<Result<WebGl>> = OnceLock::new();
        let open = || {
            let mut browser = Browser::open()?;
            let name = serde_json::from_value(browser.evaluate(include_str!("page.js"))?).during("opening WebGL")?;
            Ok(Self { name, browser: Mutex::new(browser) })
        };
        SHARED.get_or_init(open).as_ref().map_err(String::clone)
    }

    /// The renderer's name and WebGL version.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether WebGL has the calls for a job, and SwiftShader its blending.
    pub fn can_draw(job: &Draw) -> bool {
        let is_offset = job.instances.start > 0 || (job.indices.is_some() && job.base_vertex > 0);
        !is_offset && job.layers == 1 && job.viewports == 1 && !job.multisampled && !job.dual_source_blend
    }

    /// Compiles and links the stages without running them.
    pub fn link(&self, vertex: &str, fragment: &str) -> Result<()> {
        self.run(vertex, fragment, Value::Null).map(drop)
    }

    /// Draws with a vertex shader and a fragment shader, and binds resources by their names.
    pub fn draw(&self, vertex: &str, fragment: &str, job: &Draw) -> Result<Frame> {
        job.check()?;
        if !Self::can_draw(job) {
            return Err("the browser lacks this kind of draw call".to_owned());
        }
        let targets = self.run(vertex, fragment, describe(job)?)?;
        Ok(Frame { targets: serde_json::from_value(targets).during("reading the pixels")?, storage: Vec::new() })
    }

    fn run(&self, vertex: &str, fragment: &str, job: Value) -> Result<Value> {
        let mut browser = self.browser.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = browser.evaluate(&format!("run({}, {}, {job})", json!(vertex), json!(fragment)));
        outcome.map_err(|log| with_sources(log, &[(Stage::Vertex, vertex), (Stage::Fragment, fragment)]))
    }
}

/// The job for `page.js`. An enum goes by its name, and all data as words, since JSON has no NaN.
fn describe(job: &Draw) -> Result<Value> {
    let targets = job.targets.iter().map(|target| match target {
        ColorTarget::Float(clear) => json!({ "isFloat": true, "clear": clear.map(f32::to_bits) }),
        ColorTarget::Uint(clear) => json!({ "isFloat": false, "clear": clear }),
    });
    Ok(json!({
        "resources": job.resources.iter().map(resource).collect::<Result<Vec<_>>>()?,
        "vertices": Vec::from_iter(job.vertices.iter().map(vertices)),
        "targets": Vec::from_iter(targets),
        "topology": name(job.topology),
        "first": job.base_vertex,
        "count": job.vertex_count,
        "indices": job.indices,
        "instances": job.instances.end,
        "clipDistances": job.clip_distances,
        "depthTest": job.depth_test,
        "width": job.width,
        "height": job.height,
    }))
}

fn vertices(buffer: &Vertices) -> Value {
    let attributes = buffer.attributes.iter().map(|it| json!([it.location, it.offset, name(it.scalar), it.components]));
    json!({
        "words": words(&buffer.bytes),
        "stride": buffer.stride,
        "divisor": u32::from(buffer.per_instance),
        "attributes": Vec::from_iter(attributes),
    })
}

fn resource(Resource { slot, name: glsl_name, element, data }: &Resource) -> Result<Value> {
    Ok(match data {
        Data::Uniform(bytes) => {
            json!({ "kind": "block", "name": glsl_name, "slot": slot.binding, "words": words(bytes) })
        }
        Data::Combined(texture, sampler) => json!({
            "kind": "texture",
            "name": if *element == 0 { glsl_name.clone() } else { format!("{glsl_name}[{element}]") },
            "slot": slot.binding + element,
            "shape": name(texture.shape),
            "format": texture.format.opengl,
            "levels": Vec::from_iter(texture.each_level().map(|level| json!([level.size, words(level.bytes)]))),
            "filter": name(sampler.filter),
            "wrap": name(sampler.wrap),
            "compare": sampler.compare.map(name),
        }),
        Data::Constant(Constant::Uniform(Uniform { name, lanes, columns, numbers, .. })) => {
            let (suffix, words): (_, &[u32]) = match numbers {
                Numbers::F32(all) => ("f", bytemuck::cast_slice(all)),
                Numbers::I32(all) => ("i", bytemuck::cast_slice(all)),
                Numbers::U32(all) => ("ui", all),
            };
            json!({ "kind": "uniform", "name": name, "lanes": lanes, "columns": columns, "suffix": suffix, "words": words })
        }
        _ => return Err(format!("WebGL has nothing like the resource at {slot:?}")),
    })
}

fn name(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}")
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
}
