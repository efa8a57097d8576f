//! The slots that come with WGSL, MSL and HLSL are those in the text.

use shades_core::naga::{HostSlot, Language, Source};
use shades_core::prelude::*;

#[shader(vertex)]
fn place(
    at: Vec4,
    #[builtin(instance_index)] instance: u32,
    #[uniform] scale: &f32,
    #[push_constant] shift: Vec4,
) -> Vec4 {
    at * *scale + shift * instance as f32
}

// Some names are keywords of the three languages.
#[shader(fragment)]
fn paint(
    #[storage] device: &[Vec4],
    #[storage] register: &[f32],
    #[binding(set = 1, slot = 4)] pair: &[Texture2D; 2],
    #[binding(set = 1)] filter: &Sampler,
    shadow: &TextureDepth2D,
    less: &SamplerComparison,
) -> Vec4 {
    let lit = shadow.sample_compare(less, Vec2::ONE, register[0]);
    pair[device.len()].sample(filter, device[0].xy()) * lit
}

fn translate(language: Language) -> (Source, Source) {
    let output = RenderProgram::new(place::stage(), paint::stage()).translate(language).unwrap();
    (output.vertex, output.fragment)
}

/// Some line has both `declared` and what `spell` makes of the slot.
#[track_caller]
fn assert_bound(source: &Source, name: &str, declared: &str, spell: impl Fn(u32, u32) -> String) {
    let slot = source.slot(name).unwrap_or_else(|| panic!("`{name}` has no slot"));
    let (place, text) = (spell(slot.set, slot.index), source.text.replace(") \n", ") ").replace(")\nvar", ") var"));
    assert!(
        text.lines().any(|line| line.contains(declared) && line.contains(&place)),
        "no `{place}` for `{name}`:\n{text}"
    );
}

#[test]
fn wgsl_has_the_groups_and_bindings() {
    let (vertex, fragment) = translate(Language::Wgsl);
    let at = |offset| move |set, index| format!("@group({set}) @binding({})", index + offset);
    assert_bound(&vertex, "scale", "var<uniform> scale", at(0));
    assert_bound(&fragment, "device", "var<storage> device", at(0));
    assert_bound(&fragment, "pair", "var pair", at(1));
    assert_bound(&fragment, "filter", ": sampler;", at(0));
    assert_eq!((vertex.slot("device"), fragment.slot("pair").map(|it| (it.set, it.index))), (None, Some((1, 4))));
}

#[test]
fn msl_counts_each_kind_after_the_vertex_buffers() {
    let (vertex, fragment) = translate(Language::Msl);
    let at = |kind, offset| move |_, index| format!("[[{kind}({})]]", index + offset);
    assert_eq!([vertex.slot("at"), vertex.slot("scale")].map(|slot| slot.unwrap().index), [0, 1]);
    assert_bound(&vertex, "scale", "& scale", at("buffer", 0));
    assert_bound(&vertex, HostSlot::PUSH_CONSTANTS, "constant", at("buffer", 0));
    assert_bound(&fragment, "register", "& register", at("buffer", 0));
    assert_bound(&fragment, HostSlot::BUFFER_SIZES, "_mslBufferSizes", at("buffer", 0));
    assert_bound(&fragment, "pair", "pair", at("texture", 1));
    assert_bound(&fragment, "shadow", "shadow", at("texture", 0));
    assert_bound(&fragment, "less", "less", at("sampler", 0));
    assert_eq!(fragment.sized_buffers, ["register", "device"]);
}

#[test]
fn hlsl_has_a_register_for_each_sampler() {
    let (vertex, fragment) = translate(Language::Hlsl);
    let at = |class| {
        move |set, index| {
            if set == 0 && class != 's' {
                format!("register({class}{index})")
            } else {
                format!("register({class}{index}, space{set})")
            }
        }
    };
    assert_bound(&vertex, "scale", "cbuffer scale", at('b'));
    assert_bound(&vertex, HostSlot::PUSH_CONSTANTS, "cbuffer uniforms", at('b'));
    assert_bound(&vertex, HostSlot::DRAW_CONSTANTS, "NagaConstants", at('b'));
    assert_bound(&fragment, "device", "ByteAddressBuffer device", at('t'));
    assert_bound(&fragment, "filter", "SamplerState filter", at('s'));
    assert_bound(&fragment, "less", "SamplerComparisonState less", at('s'));
    assert!(!fragment.text.contains("Heap") && !fragment.text.contains("IndexArray"), "{}", fragment.text);
}

#[test]
fn large_arrays_do_not_overlap_in_hlsl() {
    #[shader(fragment)]
    fn blend(first: &[Texture2D; 20], second: &[Texture2D; 17], single: &Texture2D) -> Vec4 {
        first[19].load(UVec2::ZERO) + second[16].load(UVec2::ZERO) + single.load(UVec2::ZERO)
    }

    let source = blend::stage().translate(Language::Hlsl).unwrap().code;
    assert_eq!(Vec::from_iter(source.slots.iter().map(|slot| (slot.set, slot.index))), [(2, 0), (3, 0), (0, 2)]);
    for name in ["first", "second"] {
        assert_bound(&source, name, name, |set, index| format!("register(t{index}, space{set})"));
    }
}

#[shader(compute(8))]
fn sum(#[builtin(workgroup_id)] group: UVec3, #[storage] out: &mut [f32], #[workgroup] tile: &mut [f32; 9]) {
    if group.x > 3 {
        return;
    }
    tile[0] = subgroup_add(out[0]).min(f32::MAX);
    workgroup_barrier();
    out[1] = tile[0];
}

/// Chromium refuses each of these if it is spelt as naga would, although naga's own parser does not.
#[test]
fn wgsl_keeps_to_the_rules_of_browsers() {
    let text = sum::stage().translate(Language::Wgsl).unwrap().code.text;
    assert!(text.starts_with("enable subgroups;") && text.contains("0x1.fffffep+127f"), "{text}");
    assert!(text.lines().any(|line| line.starts_with("fn sum(") && line.contains("vec3<u32>")), "{text}");
    shades_tests::on_wgpu::check_translations(|language| vec![sum::stage().translate(language).unwrap().code]);
}

#[test]
fn msl_tells_the_size_of_workgroup_memory() {
    assert_eq!(sum::stage().translate(Language::Msl).unwrap().code.threadgroup_memory, [48]);
}
