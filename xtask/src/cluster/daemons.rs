//! A Slurm of one node. It listens only on the loopback address, and keeps all in one folder.

use std::fs::{self, File, Permissions};
use std::net::{TcpListener, ToSocketAddrs};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::output;

const PATIENCE: Duration = Duration::from_secs(300);

pub(super) struct Cluster {
    folder: TempDir,
    daemons: Vec<Child>,
}

impl Cluster {
    pub(super) fn start() -> Result<Self> {
        let mut cluster = Self { folder: tempfile::tempdir()?, daemons: Vec::new() };
        let folder = cluster.folder.path().to_owned();
        fs::set_permissions(&folder, Permissions::from_mode(0o755))?;
        ["state", "spool"].iter().try_for_each(|name| fs::create_dir(folder.join(name)))?;
        fs::write(cluster.path("slurm.conf"), configuration(&folder)?)?;
        let flag = |name: &str, file: &str| format!("--{name}={}", folder.join(file).display());
        output(
            cluster.command("mungekey").args(["--create".to_owned(), flag("keyfile", "munge.key")]),
        )
        .context("install Debian's slurm-wlm and munge")?;
        let files = [
            ("key-file", "munge.key"),
            ("socket", "munge.socket"),
            ("pid-file", "munge.pid"),
            ("seed-file", "munge.seed"),
        ];
        let munged = files.map(|(name, file)| flag(name, file));
        cluster.spawn("munged", &[&munged[..], &["--foreground".to_owned()]].concat())?;
        cluster.wait_until("munge to start", || Ok(folder.join("munge.socket").exists()))?;
        for daemon in ["slurmctld", "slurmd"] {
            cluster.spawn(daemon, &["-D".to_owned(), "-c".to_owned()])?;
        }
        cluster.wait_until("the node to be idle", || {
            Ok(cluster.ask("sinfo -h -o %t").is_ok_and(|state| state == "idle"))
        })?;
        Ok(cluster)
    }

    fn spawn(&mut self, daemon: &str, args: &[String]) -> Result<()> {
        let log = File::create(self.path(&format!("{daemon}.log")))?;
        let child = self.command(daemon).args(args).stdout(log.try_clone()?).stderr(log).spawn();
        self.daemons.push(child.with_context(|| format!("cannot start {daemon}"))?);
        Ok(())
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A command that talks to this cluster, and to no other.
    pub(super) fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap_or_default());
        command
            .env("SLURM_CONF", self.path("slurm.conf"))
            .env("PATH", path)
            .current_dir(self.folder.path());
        command
    }

    pub(super) fn ask(&self, line: &str) -> Result<String> {
        let mut words = line.split(' ');
        Ok(output(self.command(words.next().unwrap_or_default()).args(words))?.trim().to_owned())
    }

    pub(super) fn wait_until(&self, what: &str, holds: impl Fn() -> Result<bool>) -> Result<()> {
        let started = Instant::now();
        while !holds()? {
            ensure!(started.elapsed() < PATIENCE, "gave up waiting for {what}\n{}", self.logs());
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }

    fn logs(&self) -> String {
        let log =
            |daemon| fs::read_to_string(self.path(&format!("{daemon}.log"))).unwrap_or_default();
        ["munged", "slurmctld", "slurmd"].map(log).join("\n")
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if self.daemons.len() == 3 && self.ask("scancel --partition=only").is_ok() {
            let _ = self.wait_until("the jobs to end", || Ok(self.ask("squeue -h")?.is_empty()));
        }
        for daemon in self.daemons.iter_mut().rev() {
            let _ = kill(Pid::from_raw(daemon.id() as i32), Signal::SIGTERM);
            let _ = daemon.wait();
        }
    }
}

/// Slurm can be kept off the other addresses only by binding it to that of the host's name.
fn configuration(folder: &Path) -> Result<String> {
    let [host, user] = [["hostname", "-s"], ["id", "-un"]]
        .map(|[program, flag]| output(Command::new(program).arg(flag)));
    let (host, user) = (host?.trim().to_owned(), user?.trim().to_owned());
    let address = (host.as_str(), 0)
        .to_socket_addrs()?
        .map(|socket| socket.ip())
        .find(|address| address.is_ipv4());
    let address = address.filter(|address| address.is_loopback());
    let address =
        address.with_context(|| format!("the name {host} must resolve to a loopback address"))?;
    let listeners = [TcpListener::bind((address, 0))?, TcpListener::bind((address, 0))?];
    let [controller, node] = [listeners[0].local_addr()?.port(), listeners[1].local_addr()?.port()];
    let folder = folder.display();
    Ok(format!(
        "ClusterName=alcuin
SlurmctldHost={host}({address})
NodeName={host} NodeAddr={address} CPUs=4
PartitionName=only Nodes=ALL Default=YES
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort={controller}
SlurmdPort={node}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
"
    ))
}
