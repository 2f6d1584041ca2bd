use super::*;

fn read(text: &str) -> Result<Board> {
    Board::read(&[text], ".#xo")
}

fn random_boards() -> impl Iterator<Item = Board> {
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = [(1, 1), (1, 128), (128, 1), (2, 64), (40, 2), (11, 11), (3, 3), (5, 7), (8, 16)];
    sizes.into_iter().cycle().take(180).map(move |(rows, columns)| {
        let letters = &b"xo.######"[..random.usize(3..=9)];
        let cells = (0..rows * columns).map(|_| letters[random.usize(..letters.len())]).collect();
        Board::of(&Grid { rows, columns, cells }).unwrap()
    })
}

#[test]
fn boards_are_read_as_people_write_them() {
    for (text, written) in [
        ("2X3", "2x3"),
        ("2 × 3", "2x3"),
        ("...|...", "2x3"),
        ("\u{feff}X . / # O\r\n", "x./#o"),
        ("0x9", "0x0"),
        ("empty", "0x0"),
    ] {
        assert_eq!(read(text).unwrap().to_string(), written);
    }
    for (text, cause) in [
        (".../..", "row 2 has 2 cells, but row 1 has 3"),
        ("..//..", "row 2 of the board has no cells"),
        (".. ..", "joined by `/`"),
        ("..é", "found `é`"),
        ("3 4", "ROWSxCOLUMNS"),
        ("3x", "a number of columns"),
        ("12x11", "at most 128 cells"),
        ("1e30x1e30", "at most 128 cells"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
    random_boards().for_each(|board| assert_eq!(read(&board.to_string()).unwrap(), board));
}

#[test]
fn cells_are_read_by_their_names() {
    let grid = read("2x64").unwrap().grid();
    assert_eq!([0, 26, 127].map(|cell| grid.name(cell)), ["a1", "aa1", "bl2"]);
    for text in ["a1 aa2", "A1-AA2", "a1aa2", "from a1, to aa2"] {
        assert_eq!(grid.read_cells(text, &["from", "to"]).unwrap(), [0, 90]);
    }
    for text in ["a0", "a3", "bm1", "1", "a", "é1", "zzzzzzzzzzzzzzzzzzzz99999999999999999999"] {
        assert!(grid.read_cells(text, &[]).is_err(), "{text}");
    }
}

#[test]
fn shifts_and_regions_agree_with_coordinates() {
    for board in random_boards() {
        let (shape, open) = (board.shape, board.open());
        let step = |cell: usize, (down, right): Direction| {
            let row = (cell / shape.columns()).checked_add_signed(down.into())?;
            let column = (cell % shape.columns()).checked_add_signed(right.into())?;
            (row < shape.rows() && column < shape.columns())
                .then(|| 1u128 << (row * shape.columns() + column))
        };
        for touch in [Touch::Sides, Touch::Corners] {
            let mut spread = open;
            for &direction in touch.directions() {
                let moved: Cells = each_cell(open).filter_map(|cell| step(cell, direction)).sum();
                assert_eq!(shape.shift(open, direction), moved, "{board}");
                spread |= moved;
            }
            assert_eq!(shape.spread(open, touch), spread);
            assert_eq!(shape.regions(open, touch).sum::<Cells>(), open);
            for region in shape.regions(open, touch) {
                assert_eq!(shape.spread(region, touch) & open, region);
            }
        }
    }
    let board = read("#x##/#.o#/.###").unwrap();
    let regions = |touch| {
        let regions = board.shape.regions(board.open(), touch);
        Vec::from_iter(regions.map(|region| board.crop(region).to_string()))
    };
    assert_eq!(regions(Touch::Sides), ["x#/.o", "1x1"]);
    assert_eq!(regions(Touch::Corners), ["#x#/#.o/.##"]);
}

#[test]
fn the_least_form_is_the_least_of_the_images() {
    for board in random_boards() {
        let grid = board.grid();
        let image = |way: usize| {
            let Grid { rows, columns, .. } = grid;
            let mut cells = grid.cells.clone();
            for (cell, &letter) in grid.cells.iter().enumerate() {
                let (row, column) = (cell / columns, cell % columns);
                let row = if way & 1 == 0 { row } else { rows - 1 - row };
                let column = if way & 2 == 0 { column } else { columns - 1 - column };
                cells[if way < 4 { row * columns + column } else { column * rows + row }] = letter;
            }
            let (rows, columns) = if way < 4 { (rows, columns) } else { (columns, rows) };
            Board::of(&Grid { rows, columns, cells }).unwrap()
        };
        assert_eq!(Some(board.least_image()), (0..8).map(image).min());
    }
}
