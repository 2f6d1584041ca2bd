//! Ends: take a number from either end of a row, and score it.

use lastmove_notation::{expected, read_integer, read_integers, tokens, write_list};
use lastmove_search::MeteredVec;
use lastmove_theory::to_public;

use crate::prelude::*;

pub(crate) const ENTRY: Entry = Entry {
    usage: "ends",
    chinese: &["两端取数游戏"],
    summary: "Take a number from either end of a row; the larger total wins",
    rules: "A move takes the number at the left or the right end of the row, and scores it. Nobody \
            may pass. When the row is gone, whoever has more points wins. The score is the mover's \
            points less the opponent's.",
    position: "The numbers from left to right, or `empty`. They may be negative.",
    theorem: "Three neighbours a, b, c with b at least as large as both play like the one number \
              a - b + c: whoever takes a or c gives b away and then takes the third. Once no such \
              peak is left, the row falls and then rises, and taking the larger end is best. So \
              one pass gives the score, where a table of all stretches takes quadratic time.",
    example: "ends 4 5 1 3",
    tested_as: &["ends"],
    is_searched: true,
    has_negative_numbers: true,
    python: Some(include_str!("ends.py")),
    build: |_, _| Ok(erase(Ends)),
    ..Entry::USUAL
};

struct Ends;

type Row = Vec<IBig>;

impl Game for Ends {
    type Position = Row;

    fn moves(&self, row: &Row, moves: &mut Moves<Row>) -> Flow {
        for (taken, rest) in [row.split_first(), row.split_last()].into_iter().flatten() {
            moves.gain(to_public(taken.clone()), rest.to_vec())?;
        }
        Ok(())
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.scoring()
    }

    fn heap_bytes(&self, row: &Row) -> usize {
        16 + size_of_val(&row[..]) + row.iter().map(digit_bytes).sum::<usize>()
    }
}

fn digit_bytes(number: &IBig) -> usize {
    if number.bit_len() > 128 { number.bit_len() / 7 } else { 0 }
}

impl Theorem for Ends {
    fn own_search(&self, budget: &Budget) -> Option<Box<dyn OwnSearch<Row>>> {
        Some(Box::new(OnePass(budget.clone())))
    }
}

struct OnePass(Budget);

impl OnePass {
    /// Replaces each peak a, b, c by a - b + c until none is left. `report` sees each replacement.
    fn valley(
        &self,
        row: &Row,
        mut report: impl FnMut(&[IBig], &IBig),
    ) -> Result<MeteredVec<IBig>> {
        let mut valley = MeteredVec::new(&self.0);
        for number in row {
            valley.push_holding(number.clone(), digit_bytes(number))?;
            self.0.spend_on(digit_bytes(number))?;
            while let Some(peak @ [a, b, c]) = valley.last_chunk()
                && b >= a
                && b >= c
            {
                let fused = a - b + c;
                report(peak, &fused);
                self.0.spend_on(digit_bytes(&fused))?;
                valley.truncate(valley.len() - 3);
                valley.push(fused)?;
            }
        }
        Ok(valley)
    }
}

/// The numbers in the order in which they go when each player takes the larger end.
fn greedily(mut row: &[IBig]) -> impl Iterator<Item = &IBig> {
    std::iter::from_fn(move || match row.first() >= row.last() {
        true => row.split_off_first(),
        false => row.split_off_last(),
    })
}

impl OwnSearch<Row> for OnePass {
    fn method(&self) -> Option<&'static str> {
        Some("one pass over the row, which fuses each peak with its neighbours")
    }

    fn score(&mut self, row: &Row) -> Result<Option<IBig>> {
        let mut score = IBig::ZERO;
        for (turn, number) in greedily(&self.valley(row, |_, _| {})?).enumerate() {
            self.0.spend_on(digit_bytes(&score))?;
            if turn % 2 == 0 { score += number } else { score -= number }
        }
        Ok(Some(score))
    }

    fn explain(&self, row: &Row, _: Turn) -> Result<Vec<Block>> {
        let (mut peaks, mut count) = (Vec::new(), 0);
        let valley = self.valley(row, |peak, fused| {
            count += 1;
            peaks.extend((count <= MAX_ROWS).then(|| [brief_list(peak, " "), brief(fused)]));
        })?;
        let share = |first| brief_list(greedily(&valley).skip(first).step_by(2), ", ");
        let mut blocks = Vec::new();
        if count > 0 {
            blocks.push(Block::text(
                "Three neighbours a, b, c with b the largest play like the one number a - b + c: \
                 whoever takes a or c gives b away, and then takes the third.",
            ));
            blocks.push(Block::table(["peak", "plays like"], count, peaks.into_iter()));
        }
        blocks.push(Block::Text(format!(
            "The row {} has no peak, so the larger end is always best. The mover gets {}, and the \
             opponent {}.",
            brief_list(valley.iter(), " "),
            share(0),
            if valley.len() > 1 { share(1) } else { "nothing".into() },
        )));
        Ok(blocks)
    }
}

impl Notation for Ends {
    fn name(&self) -> String {
        "ends".into()
    }

    fn write(&self, pieces: &[Row]) -> Vec<String> {
        write_list(&["ends"], &pieces[0])
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<Row>> {
        Ok(vec![read_integers(words, "a number", budget)?])
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        vec![Coordinate::new("row", Kind::List)]
    }

    fn at(&self, values: Vec<Value>) -> Result<Row> {
        let [row] = Value::unpack(values)?;
        row.into_integers()
    }

    fn values(&self, row: &Row) -> Option<Vec<Value>> {
        Some(vec![Value::Tuple(row.iter().cloned().map(Value::Integer).collect())])
    }

    fn say(&self, from: &Row, to: &[Row], _: Option<usize>) -> String {
        format!("take the {} end", if from[1..] == to[0] { "left" } else { "right" })
    }

    fn read_move(&self, pieces: &[Row], _: Player, text: &str) -> Result<(usize, Vec<Row>)> {
        let row = &pieces[0];
        let mut choices = [row.split_first(), row.split_last()];
        for token in tokens(text) {
            match &*token? {
                "take" | "the" | "end" | "from" | "for" | "point" | "points" => {}
                "left" | "l" | "first" => choices[1] = None,
                "right" | "r" | "last" => choices[0] = None,
                word if word.starts_with(char::is_alphabetic) => {
                    return Err(expected("`left` or `right`", word));
                }
                word => {
                    let number = read_integer(word, "a number", &Budget::default())?;
                    choices = choices.map(|it| it.filter(|(taken, _)| **taken == number));
                }
            }
        }
        match (choices, row.first().zip(row.last())) {
            (_, None) => Err(bad_input("there is nothing to take")),
            ([Some(left), Some(right)], _) if left != right => {
                Err(bad_input("say which end to take: `left` or `right`"))
            }
            ([Some((_, rest)), _] | [_, Some((_, rest))], _) => Ok((0, vec![rest.to_vec()])),
            (_, Some((left, right))) => Err(bad_input(format!(
                "take either {} from the left or {} from the right",
                brief(left),
                brief(right)
            ))),
        }
    }

    fn move_syntax(&self, _: &[Row]) -> String {
        "`left` or `right`, or the number to take".into()
    }

    fn picture(&self, pieces: &[Row]) -> Vec<Block> {
        const END: usize = MAX_ROWS / 2;
        let row = &pieces[0];
        let shown = match row.len().saturating_sub(2 * END) {
            0 => brief_list(row, " "),
            hidden => {
                let [left, right] =
                    [&row[..END], &row[END + hidden..]].map(|it| brief_list(it, " "));
                format!("{left} ... ({hidden} more) ... {right}")
            }
        };
        vec![Block::Text(format!("left [ {shown} ] right"))]
    }
}
