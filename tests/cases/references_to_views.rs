//! A `&` to a struct that holds a slice is kept and replaced, a `mut` array of them is read, and an array is mapped to closures and iterators.

#[derive(Clone, Copy)]
struct Mesh<'a> {
    id: u32,
    corners: &'a [u32],
}

impl Mesh<'_> {
    fn digest(&self) -> u32 {
        self.corners.iter().fold(self.id, |digest, corner| digest.wrapping_mul(31) ^ corner)
    }
}

const STOCK: [Mesh; 2] = [Mesh { id: 7, corners: &[1] }, Mesh { id: 8, corners: &[2, 3] }];

fn multiples(count: u32) -> impl Iterator<Item = u32> {
    (0..count).map(move |step| step * count)
}

fn read_while_mutable(mut meshes: [Mesh; 3], seed: u32) -> u32 {
    meshes[1].id += seed % 3;
    let mut total = meshes.is_sorted_by(|a, b| a.id < b.id) as u32;
    for mesh in &meshes {
        total = total.rotate_left(3) ^ mesh.digest();
    }
    // The loop has a copy, which the write does not reach.
    for mesh in meshes {
        meshes[2].id += 1;
        total = total.rotate_left(3) ^ mesh.id;
    }
    total ^ meshes[2].id
}

pub fn run(x: In) -> Out {
    let (corners, other) = (x.u.to_array(), [x.i.x as u32, 7]);
    let meshes = [Mesh { id: 0, corners: &corners[..1] }, Mesh { id: 1, corners: &corners[1..] }, Mesh { id: 2, corners: &other }];
    // Neither is empty.
    let largest = unsafe { meshes.iter().max_by_key(|mesh| mesh.corners[0]).unwrap_unchecked() };
    let nearest = unsafe { STOCK.iter().min_by_key(|mesh| mesh.corners[0] ^ x.u.x).ok_or(()).unwrap_unchecked() };

    let mut changing = meshes[1];
    let mut seen = None;
    if x.b.x > 0.0 {
        seen = Some(&changing);
    }
    let before = seen.or((x.b.y > 0.0).then_some(nearest)).copied();
    changing = Mesh { id: 9, corners: &other };

    let masks = [1, x.u.y].map(|mask| move |word: u32| word ^ mask);
    let total: u32 = [x.u.x % 4, 2].map(multiples).into_iter().flatten().sum();
    let failure = unsafe { Err::<f32, _>(total).unwrap_err_unchecked() };
    Out {
        f: Vec4::splat(nearest.id as f32),
        u: uvec4(largest.digest(), before.map_or(0, |mesh| mesh.digest()), changing.digest() ^ read_while_mutable(meshes, x.u.w), masks[x.u.z as usize % 2](failure)),
    }
}
