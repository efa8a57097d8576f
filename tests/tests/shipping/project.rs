//! Builds `tests/project` outside the checkout, from a git URL and from the packaged crates, and edits it while it runs.
//!
//! This is one test, so that its steps share the dependencies that they build.

use crate::process::{Running, stdout_of};
use shades_core::{Packing, glam::Vec4, vec_from_bytes};
use shades_drivers::{Compute, Data, Resource, Vulkan};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const CRATES: [&str; 2] = ["shades-macros", "shades-core"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[test]
fn a_fresh_project_builds_runs_and_reloads() {
    let temporary = tempfile::Builder::new().prefix("shades project ").tempdir().unwrap();
    let place = Place(temporary.path().canonicalize().unwrap());
    let url = place.commit_checkout();

    let from_git = place.project("from-git", &format!("glam = \"0.34\"\nshades-core = {{ git = {url:?} }}\n"));
    let with_simd = Report::read(stdout_of(place.cargo(&from_git, "run -p game")).lines().map(String::from));

    let glam = r#"glam = { version = "0.34", features = ["scalar-math"] }"#;
    let packaged = place.project("packaged", &format!("{glam}\nshades-core = {VERSION:?}\n{}", place.package()));
    let scalar = Report::read(stdout_of(place.cargo(&packaged, "run -p game")).lines().map(String::from));

    assert_eq!((with_simd.alignment, scalar.alignment), (16, 4), "`scalar-math` is on in only one");
    assert_eq!((&with_simd.body, &with_simd.results, &with_simd.code), (&scalar.body, &scalar.results, &scalar.code));
    assert_eq!(scalar.on_gpu(&scalar.code), scalar.results);

    edit_while_running(&place, &packaged);
}

fn edit_while_running(place: &Place, project: &Path) {
    let mut watch = place.cargo(project, "run -p shaders -- watch live");
    // By default it has a folder of its own, where it would build shades once more.
    watch.arg("--target-dir").arg(place.0.join("target"));
    let watch = Running::start(watch);
    watch.wait_for("Wrote live");
    let game = Running::start(place.cargo(project, "run -p game -- live"));
    let start = Report::read(std::iter::repeat_with(|| game.line()));
    let assert_reloads = |expected: fn(Vec4) -> Vec4| {
        watch.wait_for("Wrote live");
        let measures = start.results.iter().map(|result| expected((result - 0.25) / 2.0));
        assert_eq!(start.on_gpu(&numbers(&game.line())), Vec::from_iter(measures));
    };
    let edit = |file: &str, from: &str, to: &str| {
        let text = fs::read_to_string(project.join(file)).unwrap();
        assert!(text.contains(from), "{from}");
        // As an editor saves, so that no build sees half a file.
        fs::write(project.join(".saved"), text.replace(from, to)).unwrap();
        fs::rename(project.join(".saved"), project.join(file)).unwrap();
    };
    let shaders = "shaders/src/lib.rs";

    edit(shaders, "+ 0.25", "+ 8.0");
    assert_reloads(|measure| measure * 2.0 + 8.0);

    // rustc refuses the first mistake, and shades the second. The game hears of neither.
    edit(shaders, "+ 8.0", "+ eight");
    watch.wait_for("cannot find value `eight`");
    watch.wait_for("Failed");
    edit(shaders, "+ eight", "+ shades_core::dpdx(each)");
    let line =
        1 + fs::read_to_string(project.join(shaders)).unwrap().lines().position(|it| it.contains("dpdx")).unwrap();
    watch.wait_for(&format!("error: {shaders}:{line}: "));
    watch.wait_for("Failed");
    let failed = place.cargo(project, "check -p game").output().unwrap();
    let log = String::from_utf8_lossy(&failed.stderr);
    assert!(!failed.status.success() && log.matches(&format!("{shaders}:{line}: ")).count() == 1, "{log}");

    edit(shaders, "+ shades_core::dpdx(each)", "- 1.0");
    assert_reloads(|measure| measure * 2.0 - 1.0);
    edit("tuning/src/lib.rs", "2.0", "4.0");
    assert_reloads(|measure| measure * 4.0 - 1.0);

    edit(shaders, "shear", "skew");
    watch.wait_for("Wrote live");
    assert_eq!(game.line(), "`body` is new or has changed its type: rebuild the game");
}

/// A temporary folder with the repository, the projects and one `target` for all.
struct Place(PathBuf);

impl Place {
    fn cargo(&self, project: &Path, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(["--quiet", "--color=never"]).args(arguments.split(' ')).current_dir(project);
        command.env("CARGO_TARGET_DIR", self.0.join("target"));
        command
    }

    /// The URL of a repository with the checkout as it is now.
    fn commit_checkout(&self) -> String {
        let repository = self.0.join("shades");
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), &repository, "");
        for arguments in ["init", "add .", "commit --no-gpg-sign --no-verify --message=all"] {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments.split(' '));
            // A git hook that runs the tests sets these, for its own repository.
            git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE").current_dir(&repository);
            stdout_of(git);
        }
        format!("file://{}", repository.display())
    }

    /// Packages both crates, and returns the lines of a manifest that put them in the place of crates.io's.
    fn package(&self) -> String {
        stdout_of(self.cargo(&self.0.join("shades"), &format!("package --no-verify -p {}", CRATES.join(" -p "))));
        let patches = CRATES.map(|name| {
            let mut tar = Command::new("tar");
            tar.arg("-xf").arg(format!("target/package/{name}-{VERSION}.crate")).current_dir(&self.0);
            stdout_of(tar);
            let folder = self.0.join(format!("{name}-{VERSION}"));
            let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap();
            for (file, words) in
                [("LICENSE-MIT", "free of charge"), ("LICENSE-APACHE", "Apache"), ("README.md", "# shades")]
            {
                assert!(read(file).contains(words), "{name}'s {file}");
            }
            let pin = format!("[dependencies.shades-macros]\nversion = \"={VERSION}\"\n");
            assert!(
                read("Cargo.toml").contains("rust-version = ")
                    && read("Cargo.toml").contains(&pin) == (name == "shades-core")
            );
            format!("{name} = {{ path = {folder:?} }}\n")
        });
        format!("[patch.crates-io]\n{}", patches.concat())
    }

    fn project(&self, name: &str, dependencies: &str) -> PathBuf {
        let (repository, project) = (self.0.join("shades"), self.0.join(name));
        copy(&repository.join("tests/project"), &project, ".in");
        // Keeps to the versions of other crates that all other tests use.
        fs::copy(repository.join("Cargo.lock"), project.join("Cargo.lock")).unwrap();
        let manifest = project.join("Cargo.toml");
        fs::write(&manifest, fs::read_to_string(&manifest).unwrap() + dependencies).unwrap();
        project
    }
}

/// Leaves out git's and cargo's own folders, and takes `suffix` off the names that have it.
fn copy(from: &Path, to: &Path, suffix: &str) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), entry.file_name().into_string().unwrap());
        let copied = to.join(name.strip_suffix(suffix).unwrap_or(&name));
        if name == ".git"
            || path.join("CACHEDIR.TAG").exists()
            || (name == "target" && from.join("Cargo.lock").exists())
        {
            continue;
        }
        match fs::read_link(&path) {
            Ok(target) => std::os::unix::fs::symlink(target, copied).unwrap(),
            Err(_) if path.is_dir() => copy(&path, &copied, suffix),
            Err(_) => _ = fs::copy(&path, &copied).unwrap(),
        }
    }
}

/// What the game prints at its start.
struct Report {
    alignment: u32,
    body: Vec<u8>,
    results: Vec<Vec4>,
    code: Vec<u32>,
}

impl Report {
    fn read(mut lines: impl Iterator<Item = String>) -> Self {
        let [alignment, body, results, code] = [(); 4].map(|()| lines.next().unwrap());
        let results = vec_from_bytes(&numbers(&results), Packing::Std430).unwrap();
        Self { alignment: numbers(&alignment)[0], body: numbers(&body), results, code: numbers(&code) }
    }

    fn on_gpu(&self, code: &[u32]) -> Vec<Vec4> {
        let buffers = [Data::Uniform(self.body.clone()), Data::Storage(vec![0xab; 16 * self.results.len()])];
        let resources = (0..).zip(buffers).map(|(binding, data)| Resource::new(0, binding, data)).collect();
        let results = Vulkan::get().unwrap().compute(code, &Compute { resources, groups: [1; 3] }).unwrap();
        vec_from_bytes(&results[0], Packing::Std430).unwrap()
    }
}

fn numbers<T: std::str::FromStr>(line: &str) -> Vec<T> {
    let parse = |number: &str| number.parse().unwrap_or_else(|_| panic!("the game printed: {line}"));
    line.trim_matches(['[', ']']).split(", ").map(parse).collect()
}
