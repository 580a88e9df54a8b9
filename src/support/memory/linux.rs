//! How much more memory Linux will let this process use.
//!
//! The files are described in the kernel's `admin-guide/cgroup-v2` and `cgroup-v1/memory`.

use alloc::{format, string::String};

/// Where one version of cgroups keeps its figures.
struct Layout {
    /// Its name in `/proc/self/cgroup`. Version 2 has an empty one.
    controller: &'static str,
    root: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The keys in `memory.stat` of the caches that count as usage, but that the kernel gives back
    /// before it kills a process. `file` and `total_cache` would not do: they include tmpfs and
    /// shared memory, which cannot be dropped.
    reclaimable: &'static [&'static str],
}

const LAYOUTS: [Layout; 2] = [
    Layout {
        controller: "",
        root: "/sys/fs/cgroup",
        limit: "memory.max",
        usage: "memory.current",
        reclaimable: &["inactive_file", "active_file", "slab_reclaimable"],
    },
    Layout {
        controller: "memory",
        root: "/sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        reclaimable: &["total_inactive_file", "total_active_file"],
    },
];

/// The least room in the system, in this process's cgroup, and in the groups above it.
pub(super) fn available(read: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let system = read("/proc/meminfo").and_then(|text| field(&text, "MemAvailable:"));
    let mut least = system.map(|kibibytes| kibibytes.saturating_mul(1024));
    let groups = read("/proc/self/cgroup").unwrap_or_default();
    for layout in &LAYOUTS {
        let mut group = groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            let mut controllers = controllers.split(',');
            (controllers.any(|name| name == layout.controller)).then(|| path.trim_end_matches('/'))
        });
        while let Some(path) = group {
            let room = room(layout, |file| {
                read(&format!("{}{path}/{file}", layout.root))
            });
            least = least.into_iter().chain(room).min();
            group = path.rsplit_once('/').map(|(parent, _)| parent);
        }
    }
    least
}

/// What a group has left, if it has a limit.
fn room(layout: &Layout, read: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number = |file| read(file)?.trim().parse::<u64>().ok();
    let limit = number(layout.limit)?;
    let stat = read("memory.stat").unwrap_or_default();
    let caches = layout
        .reclaimable
        .iter()
        .filter_map(|key| field(&stat, key));
    let used = caches.fold(number(layout.usage).unwrap_or(0), u64::saturating_sub);
    Some(limit.saturating_sub(used))
}

/// The number after `key` at the start of a line.
fn field(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        (words.next()? == key).then(|| words.next()?.parse().ok())?
    })
}

#[cfg(test)]
mod tests {
    const MEMINFO: (&str, &str) = ("/proc/meminfo", "MemTotal: 90 kB\nMemAvailable:  50 kB\n");

    fn available(files: &[(&str, &str)]) -> Option<u64> {
        super::available(|path| Some(files.iter().find(|file| file.0 == path)?.1.into()))
    }

    #[test]
    fn without_a_group_limit_the_system_decides() {
        assert_eq!(available(&[]), None);
        let group = ("/proc/self/cgroup", "0::/\n");
        let limit = ("/sys/fs/cgroup/memory.max", "max\n");
        assert_eq!(available(&[MEMINFO, group, limit]), Some(51_200));
    }

    #[test]
    fn the_tightest_group_decides_and_its_idle_cache_is_free() {
        let files = [
            MEMINFO,
            ("/proc/self/cgroup", "0::/job/step\n"),
            ("/sys/fs/cgroup/job/step/memory.max", "9000\n"),
            ("/sys/fs/cgroup/job/memory.max", "8000\n"),
            ("/sys/fs/cgroup/job/memory.current", "3000\n"),
            (
                "/sys/fs/cgroup/job/memory.stat",
                "anon 7\ninactive_file 500\n",
            ),
        ];
        assert_eq!(available(&files), Some(5500));
    }

    #[test]
    fn a_group_full_of_cache_has_room_but_for_its_tmpfs() {
        let stat = "anon 1000\nfile 6900\nshmem 400\ninactive_file 500\nactive_file 6000\n\
            slab_reclaimable 100\n";
        let version_2 = [
            ("/proc/self/cgroup", "0::/\n"),
            ("/sys/fs/cgroup/memory.max", "8000\n"),
            ("/sys/fs/cgroup/memory.current", "8000\n"),
            ("/sys/fs/cgroup/memory.stat", stat),
        ];
        assert_eq!(available(&version_2), Some(6600));

        // The keys without "total" leave out the groups below.
        let stat =
            "active_file 1\ntotal_cache 6900\ntotal_inactive_file 500\ntotal_active_file 6000\n";
        let version_1 = [
            ("/proc/self/cgroup", "4:memory:/\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "8000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "8000\n"),
            ("/sys/fs/cgroup/memory/memory.stat", stat),
        ];
        assert_eq!(available(&version_1), Some(6500));
    }

    #[test]
    fn a_version_1_group_is_found_at_a_containers_root() {
        let files = [
            MEMINFO,
            ("/proc/self/cgroup", "5:cpu:/a\n4:memory:/docker/a\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n"),
        ];
        assert_eq!(available(&files), Some(3000));
    }
}
