//! Compiles many programs with one run of rustc, and runs them in a process that may crash or hang.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use crate::generator;

const CRATES: [&str; 3] = ["shades_core", "shades_tests", "shades_random"];

/// Mesa's settings for quick compiles on one core. The caller's own come first.
const MESA: [(&str, &str); 4] = [
    ("LP_NUM_THREADS", "0"),
    ("GALLIVM_PERF", "nopt"),
    ("LP_NATIVE_VECTOR_WIDTH", "128"),
    ("MESA_SHADER_CACHE_DISABLE", "true"),
];

/// Long, since a campaign runs at the lowest priority on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// The first line of a failure says what kind it is.
pub type Outcome = Result<(), String>;

/// A scratch folder with links to the libraries, so that a build in the meantime changes nothing.
pub struct Bench {
    folder: PathBuf,
}

impl Bench {
    pub fn new(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let bench = Self { folder };
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--quiet", "--lib", "--message-format=json"]);
        let built = cargo.args((!cfg!(debug_assertions)).then_some("--release")).stderr(Stdio::inherit()).output()?;
        if !built.status.success() {
            return Err(io::Error::other("the libraries do not build"));
        }
        let messages = String::from_utf8_lossy(&built.stdout).replace(r"\\", r"\");
        let is_library =
            |path: &&Path| path.extension().is_some_and(|it| it == "rlib" || it == env::consts::DLL_EXTENSION);
        for path in messages.split('"').map(Path::new).filter(is_library) {
            fs::hard_link(path, bench.folder.join(path.file_name().unwrap_or_default()))?;
        }
        Ok(bench)
    }

    /// Judges each program, which comes with its seed.
    pub fn judge(&self, programs: &[(u64, String)]) -> io::Result<Vec<Outcome>> {
        let mut outcomes = vec![None; programs.len()];
        for (position, (_, program)) in programs.iter().enumerate() {
            fs::write(
                self.folder.join(format!("p{position}.rs")),
                generator::module(&format!("p{position}"), program),
            )?;
        }
        while !self.compile(programs, &mut outcomes)? {}
        let compiled = pending(&outcomes);
        while outcomes.contains(&None) {
            self.run(&compiled, &mut outcomes)?;
        }
        Ok(outcomes.into_iter().flatten().collect())
    }

    /// Builds the programs that have no outcome yet, or else gives one to those that have errors.
    fn compile(&self, programs: &[(u64, String)], outcomes: &mut [Option<Outcome>]) -> io::Result<bool> {
        let positions = pending(outcomes);
        let modules: String = positions.iter().map(|position| format!("include!(\"p{position}.rs\");\n")).collect();
        let entries: String =
            positions.iter().map(|&position| format!("({}, p{position}::case),", programs[position].0)).collect();
        fs::write(
            self.folder.join("batch.rs"),
            format!("{modules}fn main() {{ shades_random::serve(&[{entries}]) }}"),
        )?;

        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(&self.folder).args(["batch.rs", "--edition=2024", "--error-format=short", "-L."]);
        rustc.args(["-Cdebug-assertions=off", "-Ccodegen-units=1", "-Cstrip=debuginfo"]);
        let built = rustc.args(CRATES.iter().flat_map(|name| ["--extern", name])).output()?;
        let log = String::from_utf8_lossy(&built.stderr);
        for line in log.lines() {
            if let Some((place, error)) = line.split_once(": error")
                && let Some(Ok(position)) =
                    place.strip_prefix('p').and_then(|it| it.split('.').next()).map(str::parse::<usize>)
            {
                let headline = error.split(": ").take(2).collect::<Vec<_>>().join(": ");
                outcomes[position].get_or_insert(Err(format!("compile error{headline}\n{line}")));
            }
        }
        if !built.status.success() && pending(outcomes) == positions {
            return Err(io::Error::other(format!("rustc failed, and named no program:\n{log}")));
        }
        Ok(built.status.success())
    }

    /// Runs the `compiled` programs that have no outcome yet, until all have one or the process dies.
    fn run(&self, compiled: &[usize], outcomes: &mut [Option<Outcome>]) -> io::Result<()> {
        let mut batch = Command::new(self.folder.join("batch"));
        batch.args(
            (0..compiled.len()).filter(|&index| outcomes[compiled[index]].is_none()).map(|index| index.to_string()),
        );
        batch.envs(MESA.into_iter().filter(|(name, _)| env::var_os(name).is_none()));
        let mut child = batch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (sender, records) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        thread::spawn(move || output.split(0).map_while(Result::ok).try_for_each(|record| sender.send(record)));

        let mut running = None;
        while let Ok(record) = records.recv_timeout(PATIENCE) {
            let record = String::from_utf8_lossy(&record);
            let mut words = record.trim_start().splitn(3, ' ');
            let (Some(verb), Some(Ok(index))) = (words.next(), words.next().map(str::parse::<usize>)) else { continue };
            match verb {
                "start" => running = Some(compiled[index]),
                "pass" => outcomes[compiled[index]] = Some(Ok(())),
                _ => outcomes[compiled[index]] = Some(Err(words.collect())),
            }
        }
        child.kill()?;
        let status = child.wait()?;
        if outcomes.contains(&None) {
            let running = running.ok_or_else(|| io::Error::other(format!("the batch did not start: {status}")))?;
            outcomes[running] = Some(Err(format!("crashed or hung: {status}")));
        }
        Ok(())
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        if let Err(error) = fs::remove_dir_all(&self.folder) {
            eprintln!("cannot remove {}: {error}", self.folder.display());
        }
    }
}

fn pending(outcomes: &[Option<Outcome>]) -> Vec<usize> {
    (0..outcomes.len()).filter(|&position| outcomes[position].is_none()).collect()
}
