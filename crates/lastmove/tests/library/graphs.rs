//! The engine against a naive oracle, on seeded random graphs under every convention.

use std::collections::HashMap;

use lastmove::{Convention, Flow, Game, Moves, Outcome, Player, Position, Rules, Solver};

/// A token on a graph. A move may remove it, or leave two.
#[derive(Clone)]
struct Graph {
    convention: Convention,
    /// What each move leaves, by mover and vertex.
    moves: [Vec<Vec<Vec<usize>>>; 2],
    endings: Vec<Option<Outcome>>,
}

impl Game for Graph {
    type Position = usize;

    fn convention(&self) -> Convention {
        self.convention
    }

    fn moves(&self, &vertex: &usize, moves: &mut Moves<usize>) -> Flow {
        if let Some(outcome) = self.endings[vertex] {
            return moves.end(outcome);
        }
        let right = self.convention.partisan && moves.mover() == Player::Right;
        self.moves[usize::from(right)][vertex].iter().try_for_each(|leaves| match &leaves[..] {
            [only] => moves.to(only),
            _ => moves.split(leaves),
        })
    }
}

fn random_graph(random: &mut fastrand::Rng) -> Graph {
    let mut convention = Convention::NORMAL;
    (convention.misere, convention.partisan) = (random.bool(), random.u8(..3) == 0);
    convention.endings = random.u8(..4) == 0;
    let (cyclic, splits) = (random.bool(), !convention.endings && random.u8(..3) == 0);
    let size = if splits { 7 } else { random.usize(2..24) };
    let mut side = || -> Vec<Vec<Vec<usize>>> {
        let options = |vertex: usize| {
            let degree =
                if vertex == 0 { 0 } else { random.usize(..if vertex == 20 { 14 } else { 4 }) };
            let leaves = |_| match random.u8(..6) {
                // Splits and loops only go down or stay, so that the tokens are bounded in number.
                0 if splits => {
                    (0..random.usize(..3)).map(|_| random.usize(..=vertex / 2)).collect()
                }
                1 if cyclic && splits => vec![vertex],
                1 | 2 if cyclic && !splits => vec![random.usize(..size)],
                _ => vec![random.usize(..vertex)],
            };
            (0..degree).map(leaves).collect()
        };
        (0..size).map(options).collect()
    };
    let left = side();
    let right = if convention.partisan { side() } else { left.clone() };
    let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
    let ending = |_| outcomes.get(random.usize(..12)).copied().filter(|_| convention.endings);
    Graph { convention, moves: [left, right], endings: (0..size).map(ending).collect() }
}

/// The tokens in order, and whether Right is to move.
type State = (Vec<usize>, bool);

fn options(graph: &Graph, (tokens, right): &State) -> Vec<State> {
    let of_token = |index: usize| {
        let ended = graph.endings[tokens[index]].is_some();
        graph.moves[usize::from(*right)][tokens[index]].iter().filter(move |_| !ended).map(
            move |leaves| {
                let mut next = [&tokens[..index], leaves, &tokens[index + 1..]].concat();
                next.sort();
                (next, !right)
            },
        )
    };
    (0..tokens.len()).flat_map(of_token).collect()
}

/// Round k finds the positions that are decided in k plies. The rest are draws.
fn oracle(graph: &Graph, start: &State) -> HashMap<State, (Outcome, u64)> {
    let (mut all, mut unexplored) = (HashMap::new(), vec![start.clone()]);
    while let Some(state) = unexplored.pop() {
        all.entry(state).or_insert_with_key(|state| {
            unexplored.extend(options(graph, state));
            options(graph, state)
        });
    }
    let mut decided: HashMap<State, (Outcome, u64)> = HashMap::new();
    for plies in 0.. {
        let label = |(state, options): (&State, &Vec<State>)| {
            let is =
                |option: &State, outcome| decided.get(option).is_some_and(|(o, _)| *o == outcome);
            let stuck = if graph.convention.misere { Outcome::Win } else { Outcome::Loss };
            let outcome = match options.is_empty() {
                true => state.0.first().and_then(|&token| graph.endings[token]).unwrap_or(stuck),
                false if options.iter().any(|option| is(option, Outcome::Loss)) => Outcome::Win,
                false if options.iter().all(|option| is(option, Outcome::Win)) => Outcome::Loss,
                false => Outcome::Draw,
            };
            (outcome != Outcome::Draw).then(|| (state.clone(), (outcome, plies)))
        };
        let round: Vec<_> =
            all.iter().filter(|(s, _)| !decided.contains_key(s)).filter_map(label).collect();
        if round.is_empty() {
            break;
        }
        decided.extend(round);
    }
    decided
}

fn state_of(rules: &Rules<Graph>, position: &Position) -> State {
    let mut tokens: Vec<usize> = rules.pieces(position).into_iter().copied().collect();
    tokens.sort();
    (tokens, position.mover() == Player::Right)
}

fn random_position(graph: &Graph, rules: &Rules<Graph>, random: &mut fastrand::Rng) -> Position {
    let mover = if random.bool() { Player::Left } else { Player::Right };
    let is_sum = !graph.convention.endings && random.u8(..3) == 0;
    let mut token = || rules.at(random.usize(..graph.endings.len()));
    if is_sum { token() + token() } else { token() }.first(mover)
}

#[test]
fn outcomes_lengths_and_moves_agree_with_the_oracle() {
    let mut random = fastrand::Rng::with_seed(10);
    let mut seen = HashMap::new();
    for round in 0..1500 {
        let graph = random_graph(&mut random);
        let rules = Rules::new(graph.clone());
        // The solvers last for several questions, so that they answer from tables in every state.
        let mut solvers =
            [false, true].map(|plies| Solver::new().plies(plies).max_moves(usize::MAX));
        for _ in 0..8 {
            let position = random_position(&graph, &rules, &mut random);
            let start = state_of(&rules, &position);
            let truth = oracle(&graph, &start);
            let (outcome, plies) =
                truth.get(&start).map_or((Outcome::Draw, None), |&(o, p)| (o, Some(p)));
            *seen.entry(outcome).or_insert(0) += 1;
            let loses = |state: &State| truth.get(state).is_some_and(|(o, _)| *o == Outcome::Loss);
            let mut winning: Vec<State> =
                options(&graph, &start).into_iter().filter(loses).collect();
            winning.sort();
            winning.dedup();
            for (demanded, solver) in [false, true].into_iter().zip(&mut solvers) {
                let answer = solver.solve(&position).unwrap();
                let context = format!("round {round}, {position:?}, plies {demanded}");
                assert_eq!(answer.outcome(), outcome, "{context}");
                assert!(
                    answer.plies() == plies || !demanded && answer.plies().is_none(),
                    "{context}"
                );
                let mut found: Vec<State> =
                    answer.moves().iter().map(|m| state_of(&rules, m.to())).collect();
                assert!(
                    answer.plies().is_none() || found.is_sorted_by_key(|to| truth[to].1),
                    "{context}"
                );
                found.sort();
                found.dedup();
                assert_eq!(found, winning, "{context}");
            }
        }
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn a_perfect_player_holds_every_draw_and_finishes_every_win() {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..3000 {
        let graph = random_graph(&mut random);
        let (rules, mut solver) = (Rules::new(graph.clone()), Solver::new());
        let mut position = random_position(&graph, &rules, &mut random);
        let truth = oracle(&graph, &state_of(&rules, &position));
        let outcome = |position: &Position| {
            truth.get(&state_of(&rules, position)).map_or(Outcome::Draw, |t| t.0)
        };
        for ply in 0.. {
            let Some(made) = solver.best_move(&position).unwrap() else { break };
            assert_eq!(outcome(made.to()), outcome(&position).reversed(), "round {round}");
            position = made.to().clone();
            if ply == 200 {
                assert_eq!(outcome(&position), Outcome::Draw, "round {round} goes in circles");
                break;
            }
        }
    }
}
