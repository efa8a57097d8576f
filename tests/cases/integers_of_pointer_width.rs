//! `isize` is an `i32`, and the limits and width of `isize` and `usize` are those of a 32-bit target.

type Link = usize;

const NONE: Link = Link::MAX;
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone, Copy)]
struct Node {
    next: Link,
    weight: isize,
}

impl Default for Node {
    fn default() -> Self {
        Self { next: NONE, weight: isize::MIN }
    }
}

fn neighbours(grid: &[[u32; 3]; 3], column: usize, row: usize) -> u32 {
    let mut total = 0_u32;
    for (across, down) in STEPS {
        let (Some(column), Ok(row)) = (column.checked_add_signed(across), usize::try_from(row as isize + down)) else {
            continue;
        };
        total = total.wrapping_mul(3) ^ grid.get(row).and_then(|cells| cells.get(column)).unwrap_or(&7);
    }
    total
}

pub fn run(x: In) -> Out {
    let grid = [x.u.xyz().to_array(), x.u.yzw().to_array(), [1, 2, 3]];
    let mut nodes = [Node::default(); 3];
    nodes[0] = Node { next: if x.a.x > 0.0 { 2 } else { usize::MAX }, weight: x.i.x as isize % 9 };
    let (mut at, mut lightest, mut visited) = (0, isize::MAX, 0);
    while at != NONE {
        lightest = lightest.min(nodes[at].weight);
        (at, visited) = (nodes[at].next, visited + 1);
    }
    let kind = match lightest {
        isize::MIN => 0_isize,
        -8..0 => -1,
        other => other + 1,
    };
    let wrapped = (-2..=2_isize).map(|step| (x.i.y as isize % 50 + step).rem_euclid(5)).sum::<isize>();
    let length = usize::BITS - (x.u.z as usize).leading_zeros();
    let spare = isize::BITS as usize - (x.u.w as isize & 0xffff).leading_zeros() as usize;
    Out {
        f: vec4(kind as f32, wrapped as f32, (x.a.y as isize >> 1) as f32, kind.unsigned_abs() as f32),
        u: uvec4(neighbours(&grid, x.u.x as usize % 3, x.u.y as usize % 3), visited, length, spare as u32),
    }
}
