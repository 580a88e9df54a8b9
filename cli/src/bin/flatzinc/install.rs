//! `--install`: making this solver known to MiniZinc.

use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

use backtrail_cli::Result;
use serde_json::Value;

const CONFIGURATION: &str = include_str!("../../../minizinc/backtrail.msc");

macro_rules! library {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../../minizinc/library/", $name, ".mzn")))),*]
    };
}

const LIBRARY: &[(&str, &str)] = &library!(
    "fzn_all_different_int" "fzn_bin_packing" "fzn_bin_packing_capa" "fzn_bin_packing_load"
    "fzn_circuit" "fzn_count_eq" "fzn_cumulative" "fzn_cumulative_opt" "fzn_diffn"
    "fzn_diffn_nonstrict" "fzn_disjunctive" "fzn_disjunctive_opt" "fzn_disjunctive_strict"
    "fzn_disjunctive_strict_opt" "fzn_global_cardinality" "fzn_global_cardinality_low_up"
    "fzn_inverse" "fzn_lex_less_bool" "fzn_lex_less_int" "fzn_lex_lesseq_bool" "fzn_lex_lesseq_int"
    "fzn_regular" "fzn_regular_set" "fzn_table_bool" "fzn_table_int" "rectangles" "redefinitions"
    "redefinitions-2.0"
);

/// Writes `backtrail.msc` into `folder`, or else where MiniZinc looks for a user's solvers.
pub fn install(folder: Option<&Path>) -> Result<()> {
    let usual = usual_folder();
    let folder = folder.or(usual.as_deref());
    let folder = folder.ok_or("there is no home folder, so name a folder after --install")?;
    let path = write(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let solver = match Some(folder) == usual.as_deref() {
        true => "backtrail".into(),
        false => path.to_string_lossy(),
    };
    backtrail_cli::note(format_args!("wrote {}", path.display()));
    backtrail_cli::note(format_args!(
        "use it with: minizinc --solver {solver} MODEL"
    ));
    Ok(())
}

fn usual_folder() -> Option<PathBuf> {
    match cfg!(windows) {
        true => Some(Path::new(&env::var_os("APPDATA")?).join("MiniZinc/solvers")),
        false => Some(env::home_dir()?.join(".minizinc/solvers")),
    }
}

/// The program is copied too. So it outlasts a checkout, and always fits the library beside it.
fn write(folder: &Path) -> io::Result<PathBuf> {
    let own = concat!("backtrail-", env!("CARGO_PKG_VERSION"));
    let library = format!("./{own}/library");
    fs::create_dir_all(folder.join(&library))?;
    for (name, text) in LIBRARY {
        fs::write(folder.join(format!("{library}/{name}.mzn")), text)?;
    }

    // A program that is running can be replaced only by a rename.
    let executable = format!("./{own}/flatzinc{}", env::consts::EXE_SUFFIX);
    let fresh = folder.join(format!("{executable}.{}", process::id()));
    fs::copy(env::current_exe()?, &fresh)?;
    fs::rename(fresh, folder.join(&executable))?;

    let mut configuration: Value = serde_json::from_str(CONFIGURATION)?;
    configuration["mznlib"] = library.into();
    configuration["executable"] = executable.into();
    let path = folder.join("backtrail.msc");
    fs::write(&path, format!("{configuration:#}\n"))?;
    Ok(path)
}
