use std::io::Write;

use clap::Args;
use lastmove::{CountQuery, FileSystem};

use crate::failure::Done;
use crate::flags::{OnlyGame, Ranging, Resuming, Solving};

#[derive(Args)]
#[command(mut_arg("to", |to| to.required(true).help("The largest number, or the longest string")))]
pub struct Count {
    #[command(flatten)]
    game: OnlyGame,
    #[command(flatten)]
    pub range: Ranging,
    /// Add up this Python expression over the losing positions
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// Say which strategies ran
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub resuming: Resuming,
    #[command(flatten)]
    pub solving: Solving,
}

impl Count {
    pub fn run(&self, files: FileSystem, out: &mut dyn Write) -> Done {
        let mut query = CountQuery::default();
        query.range = self.range.of(self.game.name()?, &self.solving);
        (query.sum, query.explain) = (self.sum.as_deref().map(Into::into), self.explain);
        let mut solver = self.solving.solver(files, self.resuming.checkpoint.as_ref());
        super::print(&solver.count(&query)?, self.json, out)?;
        super::saved(solver)
    }
}
