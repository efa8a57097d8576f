//! Frees a job's driver objects however the job ends.

use std::cell::RefCell;

/// Actions that run on drop, newest first.
#[derive(Default)]
pub struct Cleanup<'a> {
    actions: RefCell<Vec<Box<dyn FnOnce() + 'a>>>,
}

impl<'a> Cleanup<'a> {
    /// Hands `object` back, and destroys it on drop.
    pub fn own<T: Copy + 'a>(&self, object: T, destroy: impl FnOnce(T) + 'a) -> T {
        let action = Box::new(move || destroy(object));
        self.actions.borrow_mut().push(action);
        object
    }
}

impl Drop for Cleanup<'_> {
    fn drop(&mut self) {
        for action in self.actions.get_mut().drain(..).rev() {
            action();
        }
    }
}
