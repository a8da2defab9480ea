//! What the operating system says of this process and its allowance.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, Into::into));
    *CORES
}

/// What the machine and the process's control groups allow, less a tenth in which to stop cleanly.
pub(crate) fn usable_memory() -> u64 {
    static USABLE: LazyLock<u64> = LazyLock::new(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let group = group_limit(Path::new("/sys/fs/cgroup"), &groups);
        machine.into_iter().chain(group).min().unwrap_or(u64::MAX) / 10 * 9
    });
    *USABLE
}

/// The tightest limit on the listed groups or their ancestors. `sysinfo` reads only the root
/// group, whereas a batch scheduler puts its limit on a nested one.
fn group_limit(root: &Path, groups: &str) -> Option<u64> {
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit =
            |group| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    });
    limits.min()
}

pub(crate) fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem as u64)
}

/// The most memory that the process has held. Only Linux tells; elsewhere, what it holds now.
pub(crate) fn peak_bytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.and_then(|peak| peak.trim().parse::<u64>().ok()).map_or_else(resident_bytes, |k| k << 10)
}

pub(crate) fn cpu_time() -> Duration {
    cpu_time::ProcessTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_ancestor_sets_the_limit() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "9000\n"),
            ("job/memory.max", "4000\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "7000\n"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        assert_eq!(group_limit(root.path(), "0::/job/step\n"), Some(4000));
        assert_eq!(group_limit(root.path(), "0::/\n"), Some(9000));
        assert_eq!(group_limit(root.path(), "3:cpu:/job\n2:memory:/old\n"), Some(7000));
        assert_eq!(group_limit(root.path(), ""), None);
    }
}
