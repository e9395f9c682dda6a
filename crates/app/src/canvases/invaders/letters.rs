//! The figures of `sprites/invaders-ascii.txt`, for a terminal that has no blocks.

/// The place of each letter in the finest drawing of `name` that fits, made `width` wide.
pub fn drawing(name: &str, width: i32, height: i32) -> Vec<(i32, i32, char)> {
    let sheet = vindication_assets::art_file("sprites/invaders-ascii.txt").unwrap_or_default();
    let lines = sheet.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    let drawings: Vec<Vec<&str>> = lines.map(|rows| rows.split(' ').collect()).collect();
    let fits = |rows: &&Vec<&str>| rows.len() as i32 <= height && rows[0].len() as i32 <= width + 1;
    let rows = drawings.iter().rfind(fits).unwrap_or(&drawings[0]);
    let top = (height - rows.len() as i32) / 2;
    let mut letters = Vec::new();
    for (y, row) in (top..).zip(rows) {
        let (last, middle) = (row.len() as i32 - 1, row.len() as i32 / 2);
        for x in 0..width {
            let from_right = width - 1 - x;
            let nth = if x < from_right { x.min(middle) } else { last - from_right.min(middle) };
            letters.push((x, y, char::from(row.as_bytes()[nth as usize])));
        }
    }
    letters.retain(|&(.., letter)| letter != '.');
    letters
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_drawing_is_as_wide_as_its_target() {
        let written = |width| super::drawing("toad1", width, 1).into_iter().map(|(.., it)| it);
        assert_eq!(
            [4, 5, 7].map(|it| String::from_iter(written(it))),
            ["(oo)", "(o_o)", "(o___o)"]
        );
    }
}
