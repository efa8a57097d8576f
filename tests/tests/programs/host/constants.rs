//! The values that a host gives outside its own buffers: loose uniforms, push constants and specialisation constants.

use super::Host;
use shades_core::{Reflection, SpecConstant, Stages, UniformData, UniformValues, Value};
use shades_drivers::{self as drivers, Constant, Numbers, Stage};

/// Sets one loose uniform.
pub type Setter = Box<dyn Fn(&mut UniformValues)>;

/// Gives a specialisation constant's ids and bits.
pub type Entries = Box<dyn Fn(&SpecConstant) -> Vec<(u32, u32)>>;

impl Host {
    /// The value of a loose uniform.
    pub fn uniform<T: Value + 'static>(mut self, name: &'static str, value: T) -> Self {
        self.uniforms.push(Box::new(move |values| values.set(name, &value).unwrap()));
        self
    }

    /// The value that a pipeline gives an open specialisation constant.
    pub fn constant<T: Value + 'static>(mut self, name: &'static str, value: T) -> Self {
        self.constants.insert(name, Box::new(move |constant| constant.entries(&value).unwrap()));
        self
    }

    pub(super) fn uniform_values(&self, reflection: &Reflection) -> UniformValues {
        let mut values = reflection.uniform_values();
        self.uniforms.iter().for_each(|set| set(&mut values));
        values
    }

    /// All that the reflection asks for outside any buffer.
    pub(super) fn constants(&self, reflection: &Reflection) -> Vec<drivers::Resource> {
        use Stage::*;
        let all = [Vertex, TessControl, TessEvaluation, Geometry, Fragment, Compute];
        let stages = |stages: Stages| stages.iter().map(|kind| all[kind as usize]).collect();
        let ranges = reflection
            .push_constant_ranges
            .iter()
            .map(|own| Constant::PushRange(stages(own.stages), own.offset, own.size));
        let pushes = reflection.push_constants.iter().map(|own| {
            let bytes = &self.buffers[own.name][own.layout.packing() as usize];
            Constant::Push(stages(own.stages), own.layout.offset() as u32, bytes.clone())
        });
        let entries = reflection.spec_constants.iter().filter_map(|own| Some(self.constants.get(own.name)?(own)));
        let values = self.uniform_values(reflection);
        let uniforms = reflection.plain_uniforms.iter().map(|own| {
            let numbers = match values.data(own).unwrap() {
                UniformData::F32(all) => Numbers::F32(all),
                UniformData::I32(all) => Numbers::I32(all),
                UniformData::U32(all) => Numbers::U32(all),
            };
            let (name, location, lanes, columns) = (own.glsl_name.clone(), own.location, own.lanes, own.columns);
            Constant::Uniform(drivers::Uniform { name, location, lanes, columns, numbers })
        });
        let specialized = entries.flatten().map(|(id, bits)| Constant::Specialization(id, bits));
        ranges.chain(pushes).chain(specialized).chain(uniforms).map(Into::into).collect()
    }
}
