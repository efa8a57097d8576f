//! The layouts of bind groups.

use super::resource::describe;
use super::{Resource, ResourceKind};
use crate::graph::{Dimension, ImageAccess, Role};
use crate::ir::Module;
use crate::passes::Usage;
use crate::target::Target;

/// A `#[bind_group]` parameter, which has a descriptor set to itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BindGroup {
    /// The name of the parameter.
    pub name: &'static str,
    /// Its set.
    pub set: u32,
    /// One for each field, used or not. Their bindings and kinds follow from the struct alone, so each kind says
    /// the most that any program can do with it. Their `stages` are this program's, and may be empty.
    pub resources: Vec<Resource>,
}

pub(super) fn bind_groups(module: &Module, usage: &Usage, target: Target) -> Vec<BindGroup> {
    let mut groups: Vec<BindGroup> = Vec::new();
    for own in &module.resources {
        let (Some(name), Some(mut resource)) = (own.group, describe(module, usage, own, target)) else { continue };
        match &mut resource.kind {
            ResourceKind::Storage { writable, .. } => *writable |= own.role == Role::StorageMut,
            ResourceKind::Texture { dimension, sampled, .. } => *sampled = *dimension != Dimension::D2Multisampled,
            ResourceKind::Image { access, .. } => {
                *access = if own.role == Role::HandleMut { ImageAccess::ReadWrite } else { ImageAccess::ReadOnly };
            }
            _ => {}
        }
        // A group's members are declared one after another.
        match groups.last_mut().filter(|group| group.name == name) {
            Some(group) => group.resources.push(resource),
            None => groups.push(BindGroup { name, set: resource.set, resources: vec![resource] }),
        }
    }
    groups
}
