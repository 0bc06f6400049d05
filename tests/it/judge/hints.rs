//! The errors and hints for a command that cannot be spawned. CI runs the suggested builds.

use std::fs;

use super::{TempPackage, assert_no_verdict_and_get_stderr, run_judge};

/// Judges `program` with only `bin` in `PATH`, and returns the error after its common prefix.
#[track_caller]
fn get_spawn_error(package: &TempPackage, program: &str) -> String {
    let mut command = package.create_judge_command(&["modsum", program]);
    let output = run_judge(command.env("PATH", package.root.join("bin")));
    let stderr = assert_no_verdict_and_get_stderr(output);
    stderr.strip_prefix("error: cannot execute ").expect(&stderr).to_owned()
}

/// Returns an executable that appears to be built for another Linux distribution.
fn create_elf_with_missing_loader() -> Vec<u8> {
    let mut bytes = fs::read("/bin/sh").unwrap();
    let offset = bytes.array_windows().position(|window| window == b"/ld").unwrap();
    bytes[offset..][..3].copy_from_slice(b"/no");
    bytes
}

#[test]
fn spawn_error_suggests_command() {
    let package = TempPackage::new("spawn-error");
    for extension in ["py", "sh", "cpp", "cc", "c", "exe"] {
        package.write(&format!("mine.{extension}"), "text\n");
    }
    package.write("my own.py", "text\n");
    package.write("no-extension", "text\n");
    package.write_executable("executable.py", "text\n");
    package.write_executable("my-script", "#!/bin/sh\n");
    let (flags, judge) = ("-O2 -DONLINE_JUDGE -DATCODER -o ./mine", "cargo judge modsum");
    let examples = format!("{judge} ./mine\n    {judge} python3 mine.py");
    for (program, suggestion) in [
        ("mine.py", format!("{judge} python3 mine.py")),
        ("./mine.py", format!("{judge} python3 ./mine.py")),
        ("./executable.py", format!("{judge} python3 ./executable.py")),
        ("my own.py", format!("{judge} python3 'my own.py'")),
        ("mine.sh", format!("{judge} bash mine.sh")),
        ("mine.cpp", format!("g++ -std=gnu++23 {flags} mine.cpp && {judge} ./mine")),
        ("mine.cc", format!("g++ -std=gnu++23 {flags} mine.cc && {judge} ./mine")),
        ("mine.c", format!("gcc -std=gnu2x {flags} mine.c -lm && {judge} ./mine")),
        ("mine.exe", format!("{judge} ./mine.exe")),
        ("no-extension", format!("{judge} ./no-extension")),
        ("my-script", format!("{judge} ./my-script")),
        ("./no-extension", format!("chmod +x ./no-extension && {judge} ./no-extension")),
        ("unknown", examples.clone()),
        ("./missing", examples.clone()),
        ("./missing.rs", examples),
    ] {
        let error = get_spawn_error(&package, program);
        assert!(error.ends_with(&format!(":\n\n    {suggestion}\n")), "{error}");
        assert_eq!(error.contains("No such file"), program.contains("missing"), "{error}");
        assert_eq!(error.contains("not found in PATH"), !program.contains('/'), "{error}");
    }
}

#[test]
fn rust_source_suggests_cargo_package() {
    let package = TempPackage::new("rust");
    package.write("mine.rs", "fn main() {}\n");
    package.write_executable("executable.rs", "#![allow(unused)]\nfn main() {}\n");
    for file in ["mine.rs", "./mine.rs", "./executable.rs"] {
        let expected = format!(
            "{file}: it is Rust source code\n\
             hint: build a Rust solution in its own Cargo package, and pass the executable.\n\
             See \"Checking your own solution\" in README.md.\n"
        );
        assert_eq!(get_spawn_error(&package, file), expected);
    }
}

#[test]
fn missing_interpreter_prints_shebang() {
    let package = TempPackage::new("interpreter");
    for (file, text, shebang) in [
        ("crlf", "#!/bin/sh\r\necho 0\r\n", r"#!/bin/sh\r"),
        ("missing.py", "#!/no/python3\nprint(0)\n", "#!/no/python3"),
    ] {
        package.write_executable(&format!("bin/{file}"), text);
        for program in [file, &format!("./bin/{file}")] {
            let expected = format!(
                "{program}: the interpreter in its shebang was not found: \"{shebang}\"\n\
                 hint: check that path, and save the script with LF line endings, not CRLF.\n"
            );
            assert_eq!(get_spawn_error(&package, program), expected);
        }
    }
}

#[test]
fn missing_dynamic_loader_is_named() {
    let package = TempPackage::new("loader");
    package.write_executable("bin/mine", create_elf_with_missing_loader());
    for program in ["mine", "./bin/mine"] {
        let expected = format!(
            "{program}: its dynamic loader was not found\n\
             hint: it was built for another system. Compile it on this one.\n"
        );
        assert_eq!(get_spawn_error(&package, program), expected);
    }
}
