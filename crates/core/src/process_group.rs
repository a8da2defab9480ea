//! Another program, which is ended with all that it has started, even if this one is killed.
//!
//! On Unix it runs in a process group of its own. The group's leader is a watchdog: a shell that reads
//! a pipe from this process, and kills the group when the pipe closes. The system closes it however
//! this process ends. And while the leader lives, the group's number cannot pass to another.

use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus};

/// A running program. Dropping it kills what is left of its group.
#[derive(Debug)]
pub struct ProcessGroup {
    program: Child,
    watchdog: Option<Watchdog>,
}

impl ProcessGroup {
    /// Starts the program.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let watchdog = Watchdog::over(command)?;
        Ok(Self { program: command.spawn()?, watchdog })
    }

    /// The program's process id.
    pub fn id(&self) -> u32 {
        self.program.id()
    }

    /// How the program ended, if it has.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.program.try_wait()
    }

    /// Asks the group to end, by SIGTERM. Where there are no signals, it is killed.
    pub fn terminate(&mut self) {
        let pipe = self.watchdog.as_mut().and_then(|watchdog| watchdog.0.stdin.as_mut());
        if pipe.is_none_or(|pipe| pipe.write_all(b"\n").is_err()) {
            self.kill();
        }
    }

    /// Ends the group at once.
    pub fn kill(&mut self) {
        self.watchdog = None;
        let _ = self.program.kill();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        let _ = self.program.wait();
    }
}

#[derive(Debug)]
struct Watchdog(Child);

impl Watchdog {
    /// Starts one, and makes the command join its group.
    #[cfg(unix)]
    fn over(command: &mut Command) -> io::Result<Option<Self>> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        const SCRIPT: &str = "trap '' HUP INT TERM USR1; while read -r line; do kill -s TERM 0; done; kill -s KILL 0";
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).env_clear().process_group(0);
        let shell =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(shell.id() as i32);
        Ok(Some(Self(shell)))
    }

    #[cfg(not(unix))]
    fn over(_: &mut Command) -> io::Result<Option<Self>> {
        Ok(None)
    }
}

impl Drop for Watchdog {
    /// Waiting closes the pipe first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    /// Starts a script, and waits for its first line. The pipe ends when all that hold it have.
    fn start(script: &str) -> (ProcessGroup, impl Iterator<Item = String>) {
        let (reader, writer) = io::pipe().unwrap();
        let group = ProcessGroup::spawn(Command::new("sh").args(["-c", script]).stdout(writer));
        let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
        assert_eq!(lines.next().unwrap(), "ready");
        (group.unwrap(), lines)
    }

    #[test]
    fn dropping_it_kills_what_the_program_started() {
        let (group, mut lines) = start("(sleep 20; echo survived) & echo ready; wait");
        drop(group);
        assert_eq!(lines.next(), None);
    }

    #[test]
    fn a_program_that_is_asked_to_end_can_clean_up() {
        let (mut group, mut lines) =
            start("trap 'echo asked; exit' TERM; echo ready; sleep 20 & wait");
        group.terminate();
        assert_eq!(lines.next().unwrap(), "asked");
    }
}
