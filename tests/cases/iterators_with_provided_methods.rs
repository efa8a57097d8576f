//! An iterator may write out what `Iterator` provides. These versions give other results, to show which one runs.

#[derive(Clone)]
struct Up(u32, u32);

impl Iterator for Up {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        (self.0 < self.1).then(|| {
            self.0 += 1;
            self.0
        })
    }

    fn nth(&mut self, position: usize) -> Option<Self::Item> {
        self.0 += position as u32;
        self.next().map(|item| item + 100)
    }

    fn count(self) -> usize {
        (self.1 - self.0) as usize + 200
    }

    fn last(self) -> Option<u32> {
        Some(self.1 + 300)
    }

    fn max(self) -> Option<u32> {
        Some(self.1 + 400)
    }

    fn fold<B, F>(self, first: B, mut combine: F) -> B
    where
        F: FnMut(B, Self::Item) -> B,
    {
        let mut total = first;
        for item in self.0..self.1 {
            total = combine(total, item + 500);
        }
        total
    }

    fn find<P: FnMut(&u32) -> bool>(&mut self, mut test: P) -> Option<u32> {
        test(&self.1).then_some(self.1 + 600)
    }
}

impl DoubleEndedIterator for Up {
    fn next_back(&mut self) -> Option<u32> {
        (self.0 < self.1).then(|| {
            self.1 -= 1;
            self.1 + 1
        })
    }

    fn nth_back(&mut self, position: usize) -> Option<u32> {
        Some(position as u32 + 700)
    }
}

impl ExactSizeIterator for Up {
    fn len(&self) -> usize {
        self.1.saturating_sub(self.0) as usize
    }
}

fn in_generic_code(mut items: impl Iterator<Item = u32>) -> u32 {
    items.nth(1).unwrap_or(7) + items.last().unwrap_or(9)
}

pub fn run(x: In) -> Out {
    let up = Up(x.u.x % 3, 3 + x.u.y % 5);
    let mut resumed = up.clone().into_iter();
    let skipped = resumed.nth(1).unwrap_or(1) + resumed.by_ref().nth(0).unwrap_or(2) + resumed.next().unwrap_or(3);
    let mut lent = up.clone();
    // A `&mut` has a `count` and a `fold` of its own.
    let through_next = (&mut lent).count() as u32 + (&mut up.clone()).fold(0, |total, item| total * 2 + item);
    let folded = up.clone().fold(1, |total, item| total * 3 + item);
    let spread = up.clone().fold(x.a, |total, item| total + item as f32);
    let searched = up.clone().find(|item| *item > 4).unwrap_or(5) + up.clone().nth_back(2).unwrap_or(6);
    let whole = up.clone().count() as u32 + up.clone().max().unwrap_or(8) + up.len() as u32;
    let mut looped = 0;
    for item in up.clone() {
        looped += item;
    }
    Out { f: spread, u: uvec4(skipped + through_next, folded + looped, searched + whole, in_generic_code(up)) }
}
