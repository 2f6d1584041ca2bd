/// Visits every list with `counts[i]` in `0..=limits[i]`, from all zeros, the first count turning fastest.
pub fn each_count<E>(
    limits: &[usize],
    mut visit: impl FnMut(&[usize]) -> Result<(), E>,
) -> Result<(), E> {
    let mut counts = vec![0; limits.len()];
    loop {
        visit(&counts)?;
        let Some(wheel) = (0..limits.len()).find(|&i| counts[i] < limits[i]) else {
            return Ok(());
        };
        counts[..wheel].fill(0);
        counts[wheel] += 1;
    }
}
