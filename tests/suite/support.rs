//! Runs the built program.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use walkdir::WalkDir;

/// A file whose one claim is proved.
pub const MATE: &str = "\
position net {
    white to move
    place black king at (0, 0)
    place white rook at (-1, 5), (1, 5), (7, 9)
} // three rooks
claim net has value 1 {
    white rook (7, 9) -> (0, 9) check
    mate
}
";

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON:\n{}", self.stderr))
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }
}

/// The program, with no cache of proofs. `ICH_PROGRAM` names another build, such as a faster one.
pub fn program() -> Command {
    let path = std::env::var_os("ICH_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_ich").into());
    let mut command = Command::new(path);
    command.env("ICH_CACHE", "");
    command
}

/// Runs `ich` in the crate's root, with `input` on its standard input.
pub fn ich_with(arguments: &[&str], input: &str) -> Run {
    let mut child = program()
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that reads no input may have closed the pipe already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap().into()
}

pub fn ich(arguments: &[&str]) -> Run {
    ich_with(arguments, "")
}

/// The standard output of a run that must succeed.
pub fn output(arguments: &[&str], input: &str) -> String {
    let run = ich_with(arguments, input);
    assert_eq!(run.code, 0, "ich {arguments:?}:\n{}", run.stderr);
    run.stdout
}

/// A folder that is removed at the end of a test.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// Makes a file, and gives its path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| drop(folder.write(name, text)));
        folder
    }

    /// Every path in the folder, with the bytes of those that are files.
    pub fn contents(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let entries = WalkDir::new(&self.0).min_depth(1).sort_by_file_name().into_iter();
        entries.map(Result::unwrap).map(|it| (it.path().into(), fs::read(it.path()).ok())).collect()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no {old}");
        self.write(name, self.read(name).replacen(old, new, 1));
    }

    /// Runs `ich` in the folder, which must end with this status. Spaces part the arguments.
    #[track_caller]
    pub fn run(&self, code: i32, arguments: &str) -> Run {
        let run =
            Run::from(program().args(arguments.split(' ')).current_dir(&self.0).output().unwrap());
        assert_eq!(run.code, code, "{}{}", run.stdout, run.stderr);
        run
    }

    #[track_caller]
    pub fn says(&self, code: i32, arguments: &str, words: &str) {
        let Run { stdout, stderr, .. } = self.run(code, arguments);
        assert!(
            stdout.contains(words) || stderr.contains(words),
            "no {words} in\n{stdout}{stderr}"
        );
    }
}
