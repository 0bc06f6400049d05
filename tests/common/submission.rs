//! Builds a submission as AtCoder does.
//!
//! `JUDGE_BIN` may name a directory that contains AtCoder's `cargo` and `rustc`. If it is unset,
//! the toolchain in `PATH` is used.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const MANIFEST: &str = r#"
[package]
name = "submission"
edition = "2024"

[dependencies]
proconio = "=0.5.0"

[profile.release]
lto = true

[workspace]
"#;

/// Returns the output of `binary --submission`.
pub fn get_submission_source(binary: impl AsRef<Path>) -> String {
    let output = Command::new(binary.as_ref()).arg("--submission").output().unwrap();
    assert!(output.status.success(), "--submission failed: {}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

/// Builds `source` as the package `name` under `temp_directory`, and returns the executable's path.
pub fn build_submission(temp_directory: &str, name: &str, source: &str) -> PathBuf {
    let package_root = Path::new(temp_directory).join("submissions").join(name);
    fs::create_dir_all(package_root.join("src")).unwrap();
    for (path, text) in [("Cargo.toml", MANIFEST), ("src/main.rs", source)] {
        // Rewriting an unchanged file would update its mtime and cause a rebuild.
        if fs::read_to_string(package_root.join(path)).ok().as_deref() != Some(text) {
            fs::write(package_root.join(path), text).unwrap();
        }
    }

    // AtCoder builds for the host, so ignore any other target in the user's configuration.
    let host = Command::new(get_tool_path("rustc"))
        .args(["--print", "host-tuple"])
        .output()
        .unwrap()
        .stdout;
    let host = str::from_utf8(&host).unwrap().trim();
    let output = create_build_command()
        .args(["--target", host])
        .current_dir(&package_root)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "the build failed in {package_root:?}:\n{}\n\
         If a module is missing, add it to the list in src/cli.rs.",
        String::from_utf8_lossy(&output.stderr)
    );
    package_root.join(format!("target/{host}/release/submission{}", env::consts::EXE_SUFFIX))
}

/// Returns a `cargo build` whose settings override the user's environment and Cargo configuration.
fn create_build_command() -> Command {
    let mut cargo = Command::new(get_tool_path("cargo"));
    cargo.args(["build", "--release", "--offline", "--quiet"]).env("RUSTC", get_tool_path("rustc"));
    // Every package has the same name, so their artifacts would collide in a shared directory.
    cargo.env("CARGO_TARGET_DIR", "target").env("CARGO_BUILD_BUILD_DIR", "target");
    // Deny warnings only on AtCoder's compiler, because a later compiler may add lints.
    let flags = if get_toolchain_directory().is_some() { "--cfg atcoder -D warnings" } else { "" };
    cargo.env("RUSTFLAGS", flags).env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo.env("CARGO_BUILD_WARNINGS", "warn");
    cargo
}

fn get_tool_path(name: &str) -> PathBuf {
    get_toolchain_directory().map_or(name.into(), |directory| directory.join(name))
}

fn get_toolchain_directory() -> Option<PathBuf> {
    env::var_os("JUDGE_BIN").map(|directory| path::absolute(directory).unwrap())
}
