pub fn run(_: &std::path::Path) -> std::io::Result<crate::Targets> {
    Ok(Vec::new())
}
