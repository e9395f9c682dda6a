fn main() {
    // `include_dir!` does not notice changed files by itself.
    println!("cargo::rerun-if-changed=.");
}
