//! The table that finds a type or constant again.

/// A map that is only added to. On such keys a `HashMap` takes three times the instructions, and ten times in a debug build.
pub(super) struct Table {
    /// A power of two of them, of which a quarter at least are [`VACANT`].
    slots: Vec<(u64, u32)>,
    /// What leaves a position of a hash.
    shift: u32,
    room: usize,
}

/// No key is this.
const VACANT: u64 = u64::MAX;

impl Table {
    pub fn new(slots: usize) -> Self {
        let slots = slots.max(4).next_power_of_two();
        Self { slots: vec![(VACANT, 0); slots], shift: u64::BITS - slots.ilog2(), room: slots / 4 * 3 }
    }

    /// Where `key` is, or else belongs.
    #[inline]
    fn position(&self, key: u64) -> usize {
        let (slots, mut at) = (self.slots.as_slice(), (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize);
        while slots[at].0 != key && slots[at].0 != VACANT {
            at = (at + 1) & (slots.len() - 1);
        }
        at
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<u32> {
        let (found, value) = self.slots[self.position(key)];
        if found == key { Some(value) } else { None }
    }

    /// `key` must be new.
    #[inline]
    pub fn insert(&mut self, key: u64, value: u32) {
        let at = self.position(key);
        self.slots[at] = (key, value);
        self.room -= 1;
        if self.room == 0 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let old = core::mem::replace(self, Self::new(self.slots.len() * 4));
        old.slots.into_iter().filter(|&(key, _)| key != VACANT).for_each(|(key, value)| self.insert(key, value));
    }
}

#[test]
fn a_table_keeps_its_entries_as_it_grows() {
    let (mut table, key) =
        (Table::new(0), |value: u32| u64::from(value) << (value % 3 * 20) << 2 | u64::from(value % 3));
    for value in 0..5000 {
        assert_eq!(table.get(key(value)), None);
        table.insert(key(value), value);
    }
    assert!((0..5000).all(|value| table.get(key(value)) == Some(value)));
}
