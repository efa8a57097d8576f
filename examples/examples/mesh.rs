//! Emits a lit, textured mesh shader as GLSL and SPIR-V, and says what the host must bind.

use shades_core::prelude::*;
use shades_core::{Reflection, ResourceKind};
use std::{fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = shades_examples::mesh::program();
    let gl = program.glsl(Glsl::Core450)?;
    let vk = program.spirv(Spirv::Vulkan1_1)?;

    println!("// The vertex stage\n{}\n// The fragment stage\n{}", gl.vertex, gl.fragment);
    describe("OpenGL", &gl.reflection);
    describe("Vulkan", &vk.reflection);

    let bytes = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let folder = Path::new("target/mesh");
    fs::create_dir_all(folder)?;
    for (name, contents) in [
        ("mesh.vert", gl.vertex.into_bytes()),
        ("mesh.frag", gl.fragment.into_bytes()),
        ("mesh.vert.spv", bytes(&vk.vertex)),
        ("mesh.frag.spv", bytes(&vk.fragment)),
    ] {
        let path = folder.join(name);
        fs::write(&path, &contents)?;
        println!("Wrote {} ({} bytes)", path.display(), contents.len());
    }
    Ok(())
}

fn describe(api: &str, reflection: &Reflection) {
    println!("To draw on {api}, provide:");
    for attribute in &reflection.attributes {
        println!("  location {}: {}, {} x {:?}", attribute.location, attribute.name, attribute.lanes, attribute.scalar);
    }
    for resource in &reflection.resources {
        print!("  set {}, binding {}: {}", resource.set, resource.binding, resource.name);
        match resource.kind {
            ResourceKind::Uniform(layout) | ResourceKind::Storage { layout, .. } => {
                let members: Vec<_> =
                    layout.members().map(|(name, member)| format!("{name} at {}", member.offset())).collect();
                println!(", {} bytes with {}", layout.size(), members.join(", "));
            }
            kind => println!(", {kind:?}"),
        }
    }
    for unit in &reflection.texture_units {
        println!("  texture unit {}: {}, sampled with {}", unit.unit, unit.texture, unit.sampler.unwrap_or("nothing"));
    }
    println!();
}
