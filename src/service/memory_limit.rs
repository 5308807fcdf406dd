//! Finds how much memory Linux lets this process have.
//!
//! A limit may stand on the machine, on the process, on its cgroup, or on any cgroup above that.
//! All of them apply, so the least is the one that counts. One that cannot be read is passed over.

use std::fs;
use std::path::Path;

use procfs::process::{MountInfo, Process};
use procfs::{Current, Meminfo, ProcessCGroup};
use rlimit::Resource;

/// The files of a cgroup that hold a limit in bytes, or the word `max` for none. Past
/// `memory.high` a process lives, but is all but halted.
const LIMIT_FILES: [&str; 3] = ["memory.max", "memory.high", "memory.limit_in_bytes"];
/// In version 1 of cgroups, this line of `memory.stat` has the limit of the parents that a
/// container cannot see.
const INHERITED_LIMIT: &str = "hierarchical_memory_limit ";

/// The least limit, in bytes.
pub fn least() -> Option<u64> {
    let mut limits = cgroup_limits().unwrap_or_default();
    if let Ok(machine) = Meminfo::current() {
        limits.push(machine.mem_total);
    }
    for resource in [Resource::AS, Resource::DATA] {
        limits.extend(resource.get_soft());
    }
    limits.into_iter().min()
}

fn cgroup_limits() -> Option<Vec<u64>> {
    let process = Process::myself().ok()?;
    let mounts = process.mountinfo().ok()?;
    let mut limits = Vec::new();
    for cgroup in process.cgroups().ok()? {
        for mount in mounts.iter().filter(|mount| shows_memory(mount, &cgroup)) {
            limits.extend(limits_from(&cgroup.pathname, mount));
        }
    }
    Some(limits)
}

/// Version 2 of cgroups has one tree, with the number 0. Version 1 has a tree for each resource.
fn shows_memory(mount: &MountInfo, cgroup: &ProcessCGroup) -> bool {
    match mount.fs_type.as_str() {
        "cgroup2" => cgroup.hierarchy == 0,
        "cgroup" => {
            let limits_memory = cgroup.controllers.iter().any(|name| name == "memory");
            limits_memory && mount.super_options.contains_key("memory")
        }
        _ => false,
    }
}

/// The limits of a cgroup and of its parents, as far as a mount shows them.
fn limits_from(cgroup: &str, mount: &MountInfo) -> Vec<u64> {
    let Ok(within_mount) = Path::new(cgroup).strip_prefix(&mount.root) else {
        return Vec::new();
    };
    let mut limits = Vec::new();
    for group in within_mount.ancestors() {
        let folder = mount.mount_point.join(group);
        let read = |name| fs::read_to_string(folder.join(name)).unwrap_or_default();
        for name in LIMIT_FILES {
            limits.extend(read(name).trim().parse::<u64>());
        }
        for line in read("memory.stat").lines() {
            if let Some(bytes) = line.strip_prefix(INHERITED_LIMIT) {
                limits.extend(bytes.parse::<u64>());
            }
        }
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The least limit of the cgroup `/pod/app/main`, if the tree from `root` has these files.
    fn least_among(root: &str, files: &[(&str, &str)]) -> Option<u64> {
        let tree = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            let path = tree.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        let line = format!("1 0 0:1 {root} /tree rw - cgroup2 cgroup2 rw");
        let mut mount = MountInfo::from_line(&line).unwrap();
        mount.mount_point = tree.path().into();
        limits_from("/pod/app/main", &mount).into_iter().min()
    }

    #[test]
    fn a_limit_on_any_parent_counts_and_one_on_a_neighbour_does_not() {
        let files = [
            ("pod/memory.max", "300\n"),
            ("pod/app/memory.max", "max\n"),
            ("pod/app/main/memory.max", "500\n"),
            ("pod/other/memory.max", "100\n"),
        ];
        assert_eq!(least_among("/", &files), Some(300));
        assert_eq!(least_among("/", &files[1..2]), None);
        assert_eq!(least_among("/", &[("pod/memory.high", "70\n")]), Some(70));
    }

    #[test]
    fn a_container_sees_its_own_cgroup_as_the_top() {
        let files = [
            ("memory.limit_in_bytes", "900\n"),
            ("memory.stat", "rss 1\nhierarchical_memory_limit 400\n"),
        ];
        assert_eq!(least_among("/pod/app/main", &files[..1]), Some(900));
        assert_eq!(least_among("/pod/app/main", &files), Some(400));
        assert_eq!(least_among("/elsewhere", &files), None);
    }

    #[test]
    fn the_machines_own_memory_is_a_limit() {
        assert!(least().unwrap() <= Meminfo::current().unwrap().mem_total);
    }
}
