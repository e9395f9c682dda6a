//! Links the game so that it starts quickly and touches few pages.

use std::process::Command;

/// Written by `cargo xtask hot-code`. Its first line names the compiler.
const HOT_CODE: &str = "hot-code.txt";

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

fn link_with(argument: &str) {
    println!("cargo::rustc-link-arg-bins={argument}");
}

/// Whether the functions have the names that are listed, and the linker is the one that comes with
/// that compiler.
fn is_as_traced() -> bool {
    let compiler = Command::new(variable("RUSTC")).arg("--version").output();
    let traced = std::fs::read(HOT_CODE).unwrap_or_default();
    compiler.is_ok_and(|it| traced.starts_with(&[b"# ", &it.stdout[..]].concat()))
        && variable("TARGET") == "x86_64-unknown-linux-gnu"
        && variable("PROFILE") == "release"
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && variable("RUSTC_LINKER").is_empty()
}

fn main() {
    // At a fixed address the program has no pointers to patch as it starts, which saves 2 MiB and a
    // millisecond. It listens to no network, and the server is not linked so.
    let target = |part| variable(&format!("CARGO_CFG_TARGET_{part}"));
    if target("OS") == "linux"
        && target("ENV") == "gnu"
        && !target("FEATURE").contains("crt-static")
    {
        link_with("-no-pie");
    }
    if is_as_traced() {
        // A key finds the caches cold, so much of its time goes on the pages that its code is on.
        // And code is mapped 64 KiB at a time, so what play uses takes less memory in one piece.
        let list = format!("{}/{HOT_CODE}", variable("CARGO_MANIFEST_DIR"));
        ["-Xlinker", &format!("--symbol-ordering-file={list}")].into_iter().for_each(link_with);
        link_with("-Wl,--no-warn-symbol-ordering");
        // Most of the memory is code, and crates that use one generic function each have a copy.
        link_with("-Wl,--icf=all");
        // With the unwinder built in, there is one library fewer to load.
        link_with("-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={HOT_CODE}");
}
