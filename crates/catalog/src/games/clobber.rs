//! Clobber: a stone takes the place of an opponent's stone beside it.

use std::rc::Rc;

use lastmove_search::explain::Block;
use lastmove_search::{
    Budget, Convention, Flow, Game, Leaves, Moves, Notation, Outlook, Player, Regions, Result,
    Sign, Summands, Theorem, bad_input, erase,
};

use crate::Entry;
use crate::board::{Board, Cells, Touch, each_cell};

pub(crate) const ENTRY: Entry = Entry {
    usage: "clobber",
    chinese: &["吃子棋"],
    summary: "Move a stone onto an opponent's stone beside it",
    rules: "A player moves one of their stones up, down, left or right onto a stone of the \
            opponent's, which is removed. Whoever cannot move loses.",
    position: "Rows joined by `/` or `|`, with `x` for Left's stones, `o` for Right's, and `.` or \
               `#` for a cell without one. A board has at most 128 cells.",
    theorem: "None is known. Stones that touch form a group, and the groups' values add. Whenever \
              one player can move so can the other, so every value is infinitesimal.",
    example: "clobber xoxo/oxox/xoxo",
    tested_as: &["clobber"],
    tested_on: &[
        "2x2",
        "xo",
        "xxo",
        "oox",
        "xoxoxo",
        "xo/ox",
        "xox/o#o/.xo",
        "xo.ox/ox.xx",
        "xoo/oxx",
    ],
    is_searched: true,
    build: |_, _| Ok(erase(Clobber)),
    ..Entry::USUAL
};

const MOST_STONES_OF_A_SMALL_GROUP: u32 = 6;

struct Clobber;

/// The opponent's stones that touch any of `own`.
fn targets(board: &Board, own: Cells, mover: Player) -> Cells {
    board.shape.spread(own, Touch::Sides) & board.pieces(mover.opponent())
}

fn after(mut board: Board, mover: Player, from: usize, to: usize) -> Board {
    *board.pieces_mut(mover) ^= 1 << from | 1 << to;
    *board.pieces_mut(mover.opponent()) ^= 1 << to;
    board.free |= 1 << from;
    board
}

fn options(board: Board, mover: Player) -> impl Iterator<Item = Board> {
    each_cell(board.pieces(mover)).flat_map(move |from| {
        each_cell(targets(&board, 1 << from, mover)).map(move |to| after(board, mover, from, to))
    })
}

/// The groups in which there is a move.
fn groups(board: Board) -> impl Iterator<Item = Board> {
    let groups = board.shape.regions(board.left | board.right, Touch::Sides);
    let is_mixed = move |group: &Cells| group & board.left != 0 && group & board.right != 0;
    groups.filter(is_mixed).map(move |group| board.crop(group))
}

impl Game for Clobber {
    type Position = Board;

    fn moves(&self, board: &Board, moves: &mut Moves<'_, Board>) -> Flow {
        options(*board, moves.mover()).try_for_each(|option| moves.to(option))
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.partisan()
    }

    fn normalize(&self, board: &mut Board) {
        *board = board.crop(board.left | board.right).least_image();
    }
}

impl Theorem for Clobber {
    fn summands(game: &Rc<Self>, board: &Board, sum: &mut Summands<'_>) -> Result<()> {
        sum.add_regions(game, groups(*board))
    }
}

impl Regions for Clobber {
    type Region = Board;

    fn options(&self, group: &Board, mover: Player, leaves: &mut impl Leaves<Board>) -> Result<()> {
        options(*group, mover).try_for_each(|option| leaves.add(groups(option)))
    }

    fn orient(&self, group: &mut Board) -> Sign {
        group.orient()
    }

    fn outlook(&self, group: &Board) -> Option<Outlook> {
        let longest = (group.left | group.right).count_ones();
        (longest > MOST_STONES_OF_A_SMALL_GROUP).then(|| {
            // Stones behind the front are moves in reserve.
            let reserve = |player: Player| {
                let front = targets(group, group.pieces(player.opponent()), player.opponent());
                (group.pieces(player) & !front).count_ones() as f32
            };
            let estimate = (reserve(Player::Left) - reserve(Player::Right)) / 16.0;
            Outlook { longest, at_least: -1, at_most: 1, estimate }
        })
    }
}

impl Notation for Clobber {
    fn name(&self) -> String {
        ENTRY.usage.into()
    }

    fn write(&self, boards: &[Board]) -> Vec<String> {
        vec![self.name(), boards[0].to_string()]
    }

    fn read(&self, words: &[&str], _: &Budget) -> Result<Vec<Board>> {
        Ok(vec![Board::read(words, "xo.#")?])
    }

    fn say(&self, from: &Board, to: &[Board], _: Option<usize>) -> String {
        let name = |cell: Cells| from.grid().name(cell.trailing_zeros() as usize);
        let left = from.free ^ to[0].free;
        format!("move {} onto {}", name(left), name((from.left ^ to[0].left) & !left))
    }

    fn read_move(
        &self,
        boards: &[Board],
        mover: Player,
        text: &str,
    ) -> Result<(usize, Vec<Board>)> {
        let (board, grid) = (boards[0], boards[0].grid());
        let [from, to] = grid.read_cells(text, &["move", "from", "onto", "to"])?[..] else {
            return Err(bad_input("give two cells: your stone, and the one that it takes"));
        };
        if board.pieces(mover) >> from & 1 == 0 {
            return Err(bad_input(format!("{mover} has no stone on {}", grid.name(from))));
        }
        if targets(&board, 1 << from, mover) >> to & 1 == 0 {
            let (from, to, opponent) = (grid.name(from), grid.name(to), mover.opponent());
            return Err(bad_input(format!("{to} is not a stone of {opponent}'s beside {from}")));
        }
        Ok((0, vec![after(board, mover, from, to)]))
    }

    fn move_syntax(&self, _: &[Board]) -> String {
        "your stone and the one that it takes: `a1 b1` (Left has x, Right o)".into()
    }

    fn picture(&self, boards: &[Board]) -> Vec<Block> {
        boards[0].grid().picture()
    }
}
