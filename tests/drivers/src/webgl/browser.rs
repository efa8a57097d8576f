//! Runs JavaScript in a headless Chromium, through the DevTools protocol on a pipe.

use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::{Value, json};

use crate::Result;
use crate::report::{During, install_hint};

/// Chromium takes its pipe as descriptors 3 and 4, and ends when that closes: at the latest with this process.
/// It refuses to run as root with its sandbox.
const LAUNCH: &str = r#"
profile=$(mktemp -d)
[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
"$@" --user-data-dir="$profile" 3<&0 4>&1 </dev/null >&2
rm -rf "$profile"
"#;

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    // The same software driver on every machine, however long it takes.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-watchdog",
    // The page is blank, and nothing needs the network.
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

const PATIENCE: Duration = Duration::from_secs(300);

/// A headless Chromium, which ends when this is dropped.
pub struct Browser {
    _process: Child,
    requests: ChildStdin,
    messages: Receiver<Vec<u8>>,
    log: fs::File,
    last_id: u64,
    /// The page's session, once there is one.
    session: Option<Value>,
}

impl Browser {
    /// Starts the program that `CHROMIUM` names, or else `chromium`, with one blank page.
    pub fn open() -> Result<Self> {
        let log = tempfile::tempfile().during("making a log")?;
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH, "sh"])
            .arg(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone().during("making a log")?)
            .spawn()
            .during("starting a shell")?;
        let (requests, answers) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let (sender, messages) = channel();
        thread::spawn(move || {
            BufReader::new(answers).split(0).map_while(|it| it.ok()).try_for_each(|it| sender.send(it))
        });

        let mut browser = Self { _process: process, requests, messages, log, last_id: 0, session: None };
        let page = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let page = page.map_err(|error| install_hint(error, "chromium"))?;
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": page["targetId"], "flatten": true }))?;
        browser.session = Some(attached["sessionId"].clone());
        Ok(browser)
    }

    /// The value of an expression, or of the promise that it gives. What it throws is the error.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value> {
        let mut answer = self.call(
            "Runtime.evaluate",
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true }),
        )?;
        match answer.get("exceptionDetails") {
            Some(thrown) => Err(thrown["exception"]["description"].as_str().map_or(thrown.to_string(), str::to_owned)),
            None => Ok(answer["result"]["value"].take()),
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        // If the browser has gone, the wait below says so, with its log.
        _ = self.requests.write_all(format!("{request}\0").as_bytes());
        loop {
            let message = self.messages.recv_timeout(PATIENCE).map_err(|error| self.silence(error))?;
            let mut message: Value = serde_json::from_slice(&message).during(method)?;
            if message["id"] == self.last_id {
                return match message.get("error") {
                    Some(error) => Err(format!("{method} failed: {error}")),
                    None => Ok(message["result"].take()),
                };
            }
        }
    }

    fn silence(&self, why: impl std::fmt::Display) -> String {
        let (mut file, mut log) = (&self.log, String::new());
        _ = file.rewind().and_then(|()| file.read_to_string(&mut log));
        format!("Chromium does not answer ({why}): {}", log.trim_end())
    }
}
