pub fn check_music(_name: &str, _folder: Option<&std::path::Path>) -> Result<(), String> {
    Ok(())
}
