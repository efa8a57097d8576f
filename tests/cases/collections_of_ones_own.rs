//! A fixed-capacity stack that is collected into, extended, and iterated in a different order by value and by reference.

#[derive(Clone, Copy)]
struct Stack<T, const N: usize> {
    items: [T; N],
    len: usize,
}

impl<T: Copy + Default, const N: usize> Default for Stack<T, N> {
    fn default() -> Self {
        Self { items: [T::default(); N], len: 0 }
    }
}

impl<T: Copy, const N: usize> Extend<T> for Stack<T, N> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            if let Some(slot) = self.items.get_mut(self.len) {
                *slot = item;
                self.len += 1;
            }
        }
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for Stack<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut stack = Self::default();
        stack.extend(items);
        stack
    }
}

struct Popped<T, const N: usize>(Stack<T, N>);

impl<T: Copy, const N: usize> Iterator for Popped<T, N> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.len = self.0.len.checked_sub(1)?;
        Some(self.0.items[self.0.len])
    }
}

impl<T: Copy, const N: usize> IntoIterator for Stack<T, N> {
    type Item = T;
    type IntoIter = Popped<T, N>;

    fn into_iter(self) -> Popped<T, N> {
        Popped(self)
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Stack<T, N> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items[..self.len].iter()
    }
}

fn digits(stack: &Stack<u32, 3>) -> u32 {
    stack.into_iter().fold(1, |number, digit| number * 10 + digit)
}

fn gathered<C: FromIterator<u32>>(lanes: UVec4) -> C {
    lanes.to_array().into_iter().map(|lane| lane % 10).filter(|digit| *digit != 1).collect()
}

pub fn run(x: In) -> Out {
    let stack: Stack<u32, 3> = gathered(x.u);
    let mut popped = 1;
    for digit in stack {
        popped = popped * 10 + digit;
    }
    let (even, odd) = x.u.to_array().map(|lane| lane % 10).into_iter().partition::<Stack<_, 3>, _>(|it| it % 2 == 0);
    let (places, mut sizes): (Stack<u32, 3>, Stack<f32, 4>) = (0..2).zip(x.a.to_array()).unzip();
    Stack::extend(&mut sizes, [x.b.x]);
    let weighted = (1..).zip(sizes).map(|(weight, size)| weight as f32 * size).sum();
    let again = Stack::<f32, 2>::from_iter(x.b.to_array());
    let by_value = again.into_iter().fold(0.0, |total, size| total * 2.0 + size);
    let by_reference = core::iter::zip(&again, 1..).map(|(size, weight)| size * weight as f32).sum();
    Out {
        f: vec4(weighted, by_value, by_reference, digits(&places) as f32),
        u: uvec4(digits(&stack), popped, digits(&even), digits(&odd)),
    }
}
