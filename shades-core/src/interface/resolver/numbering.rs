//! The default rules for sets, bindings and uniform locations, and the checks that any numbers must pass.

use super::resource::{Hold, Slot};
use super::{BindingKind, Faults, Limits, Rules};
use crate::error::ErrorKind;
use crate::target::Target;

pub(super) fn complete(slots: &mut Vec<Slot>, target: Target, rules: &Rules, faults: &mut Faults) {
    slots.retain(|slot| slot.hold != Hold::Refused && slot.is_numbered());
    let is_vulkan = target.is_vulkan();
    // Those that name their set choose first.
    if is_vulkan && slots.iter().any(|slot| slot.request.set.is_some()) {
        slots.sort_by_cached_key(|slot| u32::from(slot.request.set.is_none()));
    }
    if is_vulkan {
        let has_groups = slots.iter().any(|slot| slot.request.group.is_some());
        let default = if has_groups { choose_group_sets(slots, rules.default_set, faults) } else { rules.default_set };
        slots.iter_mut().for_each(|slot| _ = slot.request.set.get_or_insert(default));
    }
    if slots.iter().any(|slot| slot.first().is_some()) {
        reserve(slots, rules, faults);
    }
    for position in 0..slots.len() {
        let request = &slots[position].request;
        // A bind group has the same layout in every program, whichever of its members that uses.
        if slots[position].first().is_none() && (request.is_used() || (is_vulkan && request.group.is_some())) {
            *slots[position].first_mut() = Some(lowest_gap(slots, &slots[position], rules.shift(request)));
        }
        check_limits(&slots[..position], &slots[position], &rules.limits, faults);
    }
}

impl Slot {
    fn is_numbered(&self) -> bool {
        self.request.has_binding() || self.request.kind == BindingKind::PlainUniform
    }

    /// Its first binding or location.
    fn first(&self) -> Option<u32> {
        self.request.binding.or(self.request.location)
    }

    fn first_mut(&mut self) -> &mut Option<u32> {
        if self.request.has_binding() { &mut self.request.binding } else { &mut self.request.location }
    }

    /// The number after its last, if it starts at `first`. An array takes one binding on Vulkan, unless it is split.
    fn end(&self, first: u32) -> u32 {
        first.saturating_add(if self.request.target.is_vulkan() && !self.is_split { 1 } else { self.request.count })
    }

    /// Where `other` ends, if this would overlap it by starting at `first`.
    #[inline]
    fn meets(&self, first: u32, other: &Self) -> Option<u32> {
        let (own, theirs, start) = (&self.request, &other.request, other.first()?);
        let shares_space = if own.target.is_vulkan() { own.set == theirs.set } else { own.kind == theirs.kind };
        (shares_space && first < other.end(start) && start < self.end(first)).then(|| other.end(start))
    }
}

fn lowest_gap(slots: &[Slot], own: &Slot, mut first: u32) -> u32 {
    loop {
        let tried = first;
        slots.iter().for_each(|other| first = own.meets(first, other).unwrap_or(first));
        if first == tried {
            return first;
        }
    }
}

/// Shifts the fixed bindings, and sees that they do not overlap. Unused resources keep theirs too.
fn reserve(slots: &mut [Slot], rules: &Rules, faults: &mut Faults) {
    for Slot { request, .. } in slots.iter_mut().filter(|slot| slot.hold != Hold::Answered) {
        request.binding = request.binding.map(|binding| binding.saturating_add(rules.shift(request)));
    }
    // OpenGL has no sets, so numbers that are apart on Vulkan can meet. A portable one then becomes automatic.
    let set = |slot: &Slot| (slot.request.group, slot.request.set.unwrap_or(0));
    let is_portable = |slot: &Slot| slot.hold == Hold::Portable && slot.request.binding.is_some();
    let can_part =
        |a: &Slot, b: &Slot| !a.request.target.is_vulkan() && set(a) != set(b) && (is_portable(a) || is_portable(b));
    let clash = |a: &Slot, b: &Slot| a.first().and_then(|first| a.meets(first, b)).is_some();
    for (position, own) in slots.iter().enumerate() {
        if let Some(earlier) = slots[..position].iter().find(|earlier| clash(own, earlier) && !can_part(own, earlier)) {
            faults.add(own.source, ErrorKind::Overlap(earlier.request.name.into(), own.request.name.into()));
        }
    }
    for later in 0..slots.len() {
        for earlier in 0..later {
            if can_part(&slots[later], &slots[earlier]) && clash(&slots[later], &slots[earlier]) {
                let giver = if is_portable(&slots[later]) { later } else { earlier };
                slots[giver].request.binding = None;
            }
        }
    }
}

/// Gives each bind group a set to itself, and returns the set for the other resources that name none.
#[cold]
fn choose_group_sets(slots: &mut [Slot], wanted: u32, faults: &mut Faults) -> u32 {
    let holder = |slots: &[Slot], set: u32| slots.iter().find(|slot| slot.request.set == Some(set))?.request.group;
    let lowest = |is_free: &dyn Fn(u32) -> bool| (0..).find(|&set| is_free(set)).unwrap_or(0);
    let default = if holder(slots, wanted).is_none() { wanted } else { lowest(&|set| holder(slots, set).is_none()) };
    slots
        .iter_mut()
        .filter(|slot| slot.request.group.is_none())
        .for_each(|slot| _ = slot.request.set.get_or_insert(default));

    let mut groups: Vec<_> = Vec::new();
    for position in 0..slots.len() {
        let (Some(group), source) = (slots[position].request.group, slots[position].source) else { continue };
        if groups.contains(&group) {
            continue;
        }
        let set = slots[position]
            .request
            .set
            .unwrap_or_else(|| lowest(&|set| slots.iter().all(|slot| slot.request.set != Some(set))));
        for Slot { request, .. } in slots.iter_mut().filter(|slot| slot.request.group == Some(group)) {
            if *request.set.get_or_insert(set) != set {
                faults.refuse(source, request.name, "all members of a bind group must be in one set");
            }
        }
        // Two groups in one set are reported once, by the first.
        let is_stranger =
            |slot: &&Slot| slot.request.group.is_none_or(|other| other != group && !groups.contains(&other));
        if let Some(other) = slots.iter().filter(is_stranger).find(|slot| slot.request.set == Some(set)) {
            faults.add(
                other.source,
                ErrorKind::SetIsTaken { set, group, other: other.request.group.unwrap_or(other.request.name) },
            );
        }
        groups.push(group);
    }
    default
}

#[inline]
fn check_limits(earlier: &[Slot], own: &Slot, limits: &Limits, faults: &mut Faults) {
    let (request, Some(first)) = (&own.request, own.first()) else { return };
    let mut fit = |end, limit| faults.fit(own.source, request.name, end, limit);
    let (what, limit) = limits.of(request.kind);
    if !request.target.is_vulkan() {
        let is_tighter = limit <= limits.bindings || !request.has_binding();
        return fit(own.end(first), if is_tighter { (what, limit) } else { ("bindings", limits.bindings) });
    }
    fit(request.set.unwrap_or(0).saturating_add(1), ("sets", limits.sets));
    fit(own.end(first), ("bindings", limits.bindings));
    if limit < u32::MAX {
        let used_by = |stage| {
            let alike = earlier
                .iter()
                .map(|slot| &slot.request)
                .filter(|it| it.kind == request.kind && it.used_in.contains(stage));
            alike.fold(request.count, |total, other| total.saturating_add(other.count))
        };
        fit(request.used_in.iter().map(used_by).max().unwrap_or(0), (what, limit));
    }
}
