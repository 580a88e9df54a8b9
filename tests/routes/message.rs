//! What the compiler says of a model that has no costs.

use std::path::Path;
use std::process::Command;

const PROGRAM: &str = "
    use backtrail::{prelude::*, systematic::IdaStar};
    fn main() {
        let tree = NodeTree::new(0, |&n| [n + 1], |&n| n == 3);
        let _ = BranchAndBound::new().solve(&tree);
        let _ = IdaStar::new().optimize(&tree);
    }";

#[test]
fn the_compiler_points_to_minimize() {
    // Cargo puts the library beside the test, with its earlier builds.
    let folder = std::env::current_exe().unwrap().with_file_name("");
    let files = folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let libraries = files.filter(|file| {
        let name = file.file_name().unwrap().to_string_lossy();
        name.starts_with("libbacktrail-") && name.ends_with(".rlib")
    });
    let newest = libraries.max_by_key(|file| file.metadata().unwrap().modified().unwrap());

    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("main.rs"), PROGRAM).unwrap();
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    (rustc.args(["main.rs", "--edition=2024", "--emit=metadata", "-L"]))
        .arg(&folder)
        .arg(format!("--extern=backtrail={}", newest.unwrap().display()))
        .current_dir(&scratch);
    let errors = String::from_utf8(rustc.output().unwrap().stderr).unwrap();
    let hints = errors.matches("add costs to any tree with `.minimize(cost, bound)`");
    assert_eq!(hints.count(), 2, "{errors}");
}
