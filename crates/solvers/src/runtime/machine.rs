//! How much memory this process may have.

/// For a system that does not say. A browser on a phone may refuse a page more than half of this.
const UNKNOWN: u64 = 1 << 30;

#[cfg(target_family = "wasm")]
pub(super) fn memory() -> u64 {
    UNKNOWN
}

/// The machine's memory, or its container's if that is less.
#[cfg(not(target_family = "wasm"))]
pub(super) fn memory() -> u64 {
    let installed = sysinfo::System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.total_memory()
    });
    let container = cgroup_limit(std::path::Path::new("/"));
    installed.into_iter().chain(container).filter(|&bytes| bytes > 0).min().unwrap_or(UNKNOWN)
}

/// The least limit on this process's control group or on any group above it (cgroups(7)).
///
/// A group has no limit file unless its parent enables the memory controller, and the limits
/// above it still bind. `sysinfo` gives up on such a group, so this is done here.
#[cfg(not(target_family = "wasm"))]
fn cgroup_limit(root: &std::path::Path) -> Option<u64> {
    let read = |path| std::fs::read_to_string(root.join::<std::path::PathBuf>(path)).ok();
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, file) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let path = |group| [mount.as_ref(), group, file.as_ref()].iter().collect();
        let groups = std::path::Path::new(group).ancestors();
        groups.filter_map(|group| read(path(group))?.trim().parse::<u64>().ok()).min()
    };
    read("proc/self/cgroup".into())?.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    fn limit(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(root.path().join(name), text).unwrap();
        }
        super::cgroup_limit(root.path())
    }

    #[test]
    fn a_parents_limit_binds_a_group_that_has_no_file_of_its_own() {
        let own = ("proc/self/cgroup", "0::/jobs/one/task\n");
        let parent = ("sys/fs/cgroup/jobs/one/memory.max", "max\n");
        assert_eq!(limit(&[own, parent]), None);
        assert_eq!(limit(&[own, parent, ("sys/fs/cgroup/jobs/memory.max", "500\n")]), Some(500));
    }

    #[test]
    fn a_container_of_version_1_sees_its_group_at_the_top() {
        let own = ("proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n");
        assert_eq!(limit(&[own, ("sys/fs/cgroup/memory/memory.limit_in_bytes", "70")]), Some(70));
    }
}
