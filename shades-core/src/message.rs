//! Compile errors with names and numbers in them, which a `const fn` cannot format.

/// Text that is cut short if it does not fit.
pub(crate) struct Message {
    bytes: [u8; 400],
    len: usize,
}

impl Message {
    pub const fn new(text: &str) -> Self {
        Self { bytes: [0; _], len: 0 }.text(text)
    }

    pub const fn text(mut self, text: &str) -> Self {
        let free = self.bytes.split_at_mut(self.len).1;
        let len = text.floor_char_boundary(free.len());
        free.split_at_mut(len).0.copy_from_slice(text.as_bytes().split_at(len).0);
        self.len += len;
        self
    }

    pub const fn number(self, number: usize) -> Self {
        let digit = "0123456789".split_at(number % 10).1.split_at(1).0;
        if number < 10 { self } else { self.number(number / 10) }.text(digit)
    }

    #[track_caller]
    pub const fn panic(self) -> ! {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => unreachable!(),
        }
    }
}
