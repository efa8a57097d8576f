//! Bind groups and vertex buffers, made and found by name.

use super::bindable::{Bindable, BufferPart, Checked, List};
use super::caught::caught;
use super::layout::{Member, Set};
use super::{Pipeline, PipelineError};
use crate::few::Few;
use crate::interface::UniformValues;
use std::sync::Arc;

/// Bind groups and vertex buffers from [`Pipeline::bind`]. They keep their resources alive, and are cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    groups: Vec<Group>,
    vertex_buffers: Vec<(&'static str, BufferPart)>,
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    members: Arc<[Member]>,
    pub raw: wgpu::BindGroup,
    /// The uniforms that have a dynamic offset, in order of binding.
    lists: Vec<(&'static str, List)>,
    /// The buffer of the loose uniforms, if it is in the group. That ties the group to one pipeline.
    loose_uniforms: Option<wgpu::Buffer>,
}

impl Group {
    pub fn has_list(&self, name: &str) -> bool {
        self.lists.iter().any(|&(own, _)| own == name)
    }

    /// The dynamic offsets. A list that is not named is at its first value.
    pub fn offsets(&self, chosen: &[(&str, u32)]) -> Result<Few<u32, 4>, PipelineError> {
        let offset = |&(name, List { stride, len }): &(&'static str, List)| {
            let index = chosen.iter().rfind(|(own, _)| *own == name).map_or(0, |&(_, index)| index);
            let missing = || PipelineError::Mismatch { name, reason: format!("has no value {index}, but only {len}") };
            index.checked_mul(stride).filter(|_| index < len).ok_or_else(missing)
        };
        self.lists.iter().map(offset).collect()
    }
}

impl Bindings {
    /// wgpu's bind group that holds the resource of this name.
    pub fn group_of(&self, name: &str) -> Option<&wgpu::BindGroup> {
        self.groups.iter().find(|group| group.members.iter().any(|member| member.name == name)).map(|group| &group.raw)
    }
}

type Given<'a> = [(&'a str, &'a dyn Bindable)];

fn find<'a>(given: &Given<'a>, name: &str) -> Option<&'a dyn Bindable> {
    given.iter().rfind(|(own, _)| *own == name).map(|&(_, resource)| resource)
}

impl<P> Pipeline<P> {
    /// Binds resources and vertex buffers by the names of their parameters. A field of a bind group is `parameter.field`.
    ///
    /// It makes a bind group for each set that the names are in, so give all of a set or none of it. A resource that
    /// is declared, but that no live code uses, may be given and is left out.
    pub fn bind(&self, given: &[(&str, &dyn Bindable)]) -> Result<Bindings, PipelineError> {
        let is_declared = |name| self.bound_names().any(|own| own == name) || self.reflection.unused.contains(&name);
        if let Some((name, _)) = given.iter().find(|(name, _)| !is_declared(*name)) {
            return Err(self.other_call(name).unwrap_or_else(|| PipelineError::unknown(name, self.bound_names())));
        }
        let mut bindings = Bindings::default();
        for (set, layout) in &self.sets {
            if set.members.iter().any(|member| find(given, member.name).is_some()) {
                bindings.groups.push(caught(&self.device, || self.group(set, layout, given))?);
            }
        }
        for layout in &self.vertex_layouts {
            if let Some(buffer) = find(given, layout.name) {
                bindings.vertex_buffers.push((layout.name, buffer.given().vertices(layout)?));
            }
        }
        Ok(bindings)
    }

    /// Whether these bindings together have all that a draw or dispatch needs. Otherwise wgpu would refuse that.
    pub fn check(&self, bindings: &[&Bindings]) -> Result<(), PipelineError> {
        let mut missing = Vec::from_iter(self.bound_names());
        for bindings in bindings {
            self.for_each_group(bindings, |_, group| {
                missing.retain(|&name| group.members.iter().all(|member| member.name != name));
                Ok(())
            })?;
            self.for_each_vertex_buffer(bindings, |slot, _| {
                missing.retain(|&it| it != self.vertex_layouts[slot as usize].name)
            })?;
        }
        if missing.is_empty() { Ok(()) } else { Err(PipelineError::Missing(missing)) }
    }

    pub(super) fn check_selection(&self, bindings: &Bindings, chosen: &[(&str, u32)]) -> Result<(), PipelineError> {
        let lists = || bindings.groups.iter().flat_map(|group| &group.lists).map(|&(name, _)| name);
        let is_known = |name| lists().any(|own| own == name) || self.reflection.unused.contains(&name);
        let Some(&(name, _)) = chosen.iter().find(|(name, _)| !is_known(*name)) else { return Ok(()) };
        Err(match self.bound_names().find(|&own| own == name) {
            Some(name) => {
                let reason =
                    format!("has no dynamic offset in these bindings; call `dynamic_offset({name:?})` on the shader");
                PipelineError::Mismatch { name, reason }
            }
            None => PipelineError::unknown(name, lists()),
        })
    }

    /// The names that [`Self::bind`] has a use for.
    pub(super) fn bound_names(&self) -> impl Iterator<Item = &'static str> {
        let resources = self.sets.iter().flat_map(|(set, _)| &*set.members).map(|member| member.name);
        resources.chain(self.vertex_layouts.iter().map(|it| it.name)).filter(|&it| it != UniformValues::BLOCK)
    }

    /// The set that holds only the loose uniforms, if there is one.
    pub(super) fn bind_own(&self) -> Result<Bindings, PipelineError> {
        let own = self.sets.iter().filter(|(set, _)| set.members.iter().all(|it| it.name == UniformValues::BLOCK));
        let groups = own.map(|(set, layout)| self.group(set, layout, &[])).collect::<Result<_, _>>()?;
        Ok(Bindings { groups, ..Bindings::default() })
    }

    fn group(&self, set: &Set, layout: &wgpu::BindGroupLayout, given: &Given) -> Result<Group, PipelineError> {
        let loose_uniforms =
            self.loose_uniforms.clone().filter(|_| set.members.iter().any(|it| it.name == UniformValues::BLOCK));
        let (mut checked, mut unbound) = (Vec::new(), Vec::new());
        for member in &*set.members {
            let own = loose_uniforms.as_ref().filter(|_| member.name == UniformValues::BLOCK);
            match own.map(|buffer| buffer as &dyn Bindable).or_else(|| find(given, member.name)) {
                Some(resource) => checked.push(resource.given().resource(member, self.device.features())?),
                None => unbound.push(member.name),
            }
        }
        if !unbound.is_empty() {
            return Err(PipelineError::Unbound(unbound));
        }
        let views: Vec<Vec<_>> = checked.iter().map(|it| it.views().iter().collect()).collect();
        let (mut entries, mut lists) = (Vec::new(), Vec::new());
        for ((member, checked), views) in set.members.iter().zip(&checked).zip(&views) {
            let resources = match checked {
                Checked::Buffer(part) => {
                    lists.extend(
                        member.is_dynamic().then(|| (member.name, part.list.unwrap_or(List { stride: 0, len: 1 }))),
                    );
                    vec![wgpu::BindingResource::Buffer(part.binding())]
                }
                Checked::Sampler(sampler) => vec![wgpu::BindingResource::Sampler(sampler)],
                Checked::Views(_) if member.entry.count.is_some() => {
                    vec![wgpu::BindingResource::TextureViewArray(views)]
                }
                Checked::Views(views) => views.iter().map(wgpu::BindingResource::TextureView).collect(),
            };
            entries.extend(
                (member.entry.binding..)
                    .zip(resources)
                    .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
            );
        }
        let raw = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(&set.label()),
            layout,
            entries: &entries,
        });
        Ok(Group { members: set.members.clone(), raw, lists, loose_uniforms })
    }

    /// Hands over each group that this pipeline has a name for, with its number here.
    pub(super) fn for_each_group(
        &self,
        bindings: &Bindings,
        mut each: impl FnMut(u32, &Group) -> Result<(), PipelineError>,
    ) -> Result<(), PipelineError> {
        for group @ Group { members, loose_uniforms, .. } in &bindings.groups {
            let mut sets = self.sets.iter().map(|(set, _)| set);
            let fitting = sets.clone().find(|set| Arc::ptr_eq(&set.members, members));
            match fitting.or_else(|| sets.find(|set| set.members == *members)) {
                Some(set) if loose_uniforms.is_none() || *loose_uniforms == self.loose_uniforms => {
                    each(set.number, group)?
                }
                _ => {
                    let is_own = |name| self.sets.iter().any(|(set, _)| set.members.iter().any(|it| it.name == name));
                    let mut names = members.iter().map(|member| member.name);
                    if let Some(name) = names.find(|&name| name != UniformValues::BLOCK && is_own(name)) {
                        return Err(PipelineError::OtherLayout(name));
                    }
                }
            }
        }
        Ok(())
    }

    /// Likewise for the vertex buffers, with their slots.
    pub(super) fn for_each_vertex_buffer(
        &self,
        bindings: &Bindings,
        mut each: impl FnMut(u32, wgpu::BufferSlice),
    ) -> Result<(), PipelineError> {
        for (slot, layout) in (0..).zip(&self.vertex_layouts) {
            if let Some((_, part)) = bindings.vertex_buffers.iter().find(|(name, _)| *name == layout.name) {
                part.check_vertices(layout)?;
                each(slot, part.slice());
            }
        }
        Ok(())
    }
}
