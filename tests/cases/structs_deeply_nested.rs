//! Structs more than four deep, which WebGL refuses: read, written, lent and made in every way.

#[derive(Clone, Copy, Default, PartialEq)]
struct Leaf {
    at: u32,
    nothing: (),
    weight: Vec2,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Twig {
    left: Leaf,
    right: Leaf,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Branch {
    count: u32,
    twig: Twig,
    spare: Option<Twig>,
}

#[derive(Clone, Copy, Default)]
struct Bough {
    branches: [Branch; 3],
    first: (Branch, bool),
}

#[derive(Clone, Copy, Default)]
struct Tree {
    age: u32,
    bough: Bough,
}

const LEAF: Leaf = Leaf { at: 2, nothing: (), weight: Vec2::new(0.5, -1.0) };
const TWIG: Twig = Twig { left: LEAF, right: Leaf { at: 1, ..LEAF } };
const BRANCHES: [Branch; 3] = [
    Branch { count: 7, twig: TWIG, spare: None },
    Branch { count: 8, twig: Twig { left: TWIG.right, right: TWIG.left }, spare: Some(TWIG) },
    Branch { count: 9, twig: TWIG, spare: Some(Twig { left: LEAF, right: LEAF }) },
];

fn leaf(seed: u32) -> Leaf {
    Leaf { at: seed % 3, nothing: (), weight: vec2((seed % 7) as f32, 1.0) }
}

fn twig(seed: u32) -> Twig {
    Twig { left: leaf(seed), right: leaf(seed >> 8) }
}

fn branch(seed: u32) -> Branch {
    Branch { count: seed % 5, twig: twig(seed), spare: (seed % 2 == 0).then(|| twig(seed >> 3)) }
}

fn turn(twig: &mut Twig, age: &mut u32) -> Leaf {
    *twig = Twig { left: twig.right, right: twig.left };
    *age += twig.left.at + 1;
    twig.right
}

fn grow(leaf: &mut Leaf) -> bool {
    leaf.weight.y += 1.0;
    leaf.weight.y < 5.0
}

fn exchange(first: &mut Leaf, second: &mut Leaf) {
    first.weight.x += 0.25;
    core::mem::swap(first, second);
}

fn turned(tree: &mut Tree) -> Leaf {
    turn(&mut tree.bough.first.0.twig, &mut tree.age)
}

fn digest(branch: &Branch) -> u32 {
    let of = |leaf: Leaf| leaf.at + (leaf.weight.x * 12.0 + leaf.weight.y * 400.0 + 500.0) as u32;
    let spare = branch.spare.map_or(0, |twig| of(twig.left) * 5 + of(twig.right) * 7);
    branch.count + of(branch.twig.left) * 3 + of(branch.twig.right) * 11 + spare
}

pub fn run(input: In) -> Out {
    let mut tree = Tree::default();
    tree.bough = Bough { branches: BRANCHES, first: (branch(input.u.x), input.i.x < 0) };
    let chosen = input.u.y as usize % 3;
    tree.bough.branches[chosen].twig = branch(input.u.z).twig;

    // The index is read from what is written.
    tree.bough.branches[tree.bough.branches[0].twig.left.at as usize].twig = twig(input.u.w);
    let by_itself = &mut tree.bough.branches[tree.bough.branches[1].twig.right.at as usize];
    by_itself.spare = Some(Twig { left: by_itself.twig.right, right: LEAF });
    turn(&mut tree.bough.branches[tree.bough.branches[2].twig.left.at as usize].twig, &mut tree.age);

    tree.bough.first.0.twig.left = turn(&mut tree.bough.first.0.twig, &mut tree.age);
    tree.bough.branches[2].twig.right = turned(&mut tree);
    while grow(&mut tree.bough.first.0.twig.right) {
        if tree.age % 3 == 0 {
            tree.age += 1;
            continue;
        }
        exchange(&mut tree.bough.branches[chosen].twig.left, &mut tree.bough.first.0.twig.left);
    }
    if let Some(spare) = &mut tree.bough.branches[chosen].spare
        && grow(&mut spare.left)
    {
        exchange(&mut spare.left, &mut spare.right);
    }
    let is_same = tree.bough.first.1 && branch(input.u.z).twig == tree.bough.branches[chosen].twig;

    let [a, b, c] = tree.bough.branches.map(|branch| digest(&branch));
    let Twig { left, right } = tree.bough.first.0.twig;
    Out { f: vec4(left.weight.x, right.weight.y, tree.age as f32, is_same as u32 as f32), u: uvec4(a, b, c, digest(&tree.bough.first.0)) }
}
