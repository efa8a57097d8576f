//! The benchmark's shaders as whole programs, with the attribute in different places.

/// A module without its braces, which has `#[shader(fragment)] fn fs` and no other `#[shader]`.
pub struct Shader(String);

#[derive(Clone, Copy)]
pub enum Attribute {
    Nowhere,
    OnModule,
    OnEachItem,
    /// With a macro call among the items, which might declare any name.
    BesideMacro,
}

impl Shader {
    pub fn sprite() -> Self {
        Self::by_hand(include_str!("../../shaders/sprite.rs"))
    }

    pub fn pbr() -> Self {
        Self::by_hand(include_str!("../../shaders/pbr.rs"))
    }

    pub fn small_functions() -> Self {
        Self::generated(include_str!(concat!(env!("OUT_DIR"), "/generated.rs")))
    }

    pub fn long_function() -> Self {
        Self::generated(include_str!(concat!(env!("OUT_DIR"), "/long.rs")))
    }

    fn by_hand(file: &str) -> Self {
        Self::of_lines(file.lines().skip(1).filter(|&line| line != "#[shader]"))
    }

    fn generated(file: &str) -> Self {
        let lines: Vec<_> = file.lines().skip_while(|line| !line.starts_with("use ")).collect();
        Self::of_lines(lines[..lines.len() - 1].iter().copied())
    }

    fn of_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        Self(lines.flat_map(|line| [line, "\n"]).collect())
    }

    /// With a line added to the first function, which moves all the others.
    pub fn edited(&self, number: usize) -> Self {
        let line = format!("    let _edit = {number}.0_f32;\n");
        Self(self.0.replacen("    let ", &format!("{}    let ", line.repeat(1 + number % 2)), 1))
    }

    /// A program that emits the shader with `emit`, or that only holds its entry point if it is plain Rust.
    pub fn program(&self, attribute: Attribute, emit: &str) -> String {
        let mut items = String::new();
        let mut previous = "";
        for line in self.0.lines() {
            let starts_item = ["fn ", "pub fn ", "pub struct ", "#[derive"].iter().any(|start| line.starts_with(start));
            match attribute {
                Attribute::Nowhere => items += &without_attributes(line),
                Attribute::OnEachItem | Attribute::BesideMacro if starts_item && !previous.starts_with("#[") => {
                    items.extend(["#[shader]\n", line])
                }
                _ => items += line,
            }
            items.push('\n');
            previous = line;
        }
        if let Attribute::BesideMacro = attribute {
            items += "thread_local!();\n";
        }
        let (outside, value) = match attribute {
            Attribute::Nowhere => ("", "shader::fs as *const ()".to_owned()),
            Attribute::OnModule => ("#[shades_core::shader]", format!("shader::fs::stage().{emit}.unwrap()")),
            Attribute::OnEachItem | Attribute::BesideMacro => ("", format!("shader::fs::stage().{emit}.unwrap()")),
        };
        format!("{outside}\nmod shader {{\n{items}}}\nfn main() {{ std::hint::black_box({value}); }}\n")
    }
}

/// A line has each of them once at most.
fn without_attributes(line: &str) -> String {
    let mut line = line.to_owned();
    for name in ["#[shader", "#[uniform", "#[binding"] {
        if let Some(start) = line.find(name) {
            line.replace_range(start..=start + line[start..].find(']').expect("an attribute ends"), "");
        }
    }
    line
}
