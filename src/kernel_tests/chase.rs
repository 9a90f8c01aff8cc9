//! Each premise of the rule for a chase rejects a position or a proof that breaks it.

use std::sync::{Arc, LazyLock};

use super::proofs;
use crate::board::{Contents, Game, Piece, Role, Side, Step};
use crate::formats::proof::ProofFile;
use crate::kernel::chase::{CellKind, Chase, Direction, Length, Matrix, Proof, Turn, check};
use crate::kernel::{Linear, Rejection, Var};

#[derive(Clone)]
struct Case(Chase, Proof);

fn case(game: &str, module: &str, gadget: &str, value: &str) -> Case {
    let source = format!(
        "game {game} use {module}::* position p {{ black to move place {gadget} }} claim p has value {value}"
    );
    let (chase, proof) = proofs(&source).pop().unwrap().certificate.chase.unwrap();
    Case((*chase).clone(), (*proof).clone())
}

static TREE: LazyLock<Case> =
    LazyLock::new(|| case("chess", "matrix", "chess-tree(ω, 2)", "ω^2 + 2"));

/// The king walks from (-2, 2) to (0, 0). The black king is on (-20, -10).
fn corridor() -> Case {
    case("chess", "matrix", "dead-end(3)", "3")
}

fn ladders(game: &str) -> Case {
    case(game, "ladders", "ladder-tree(ω, 3)", "ω + 3")
}

fn at(x: i64, y: i64) -> Step {
    Step([x, y, 0])
}

fn black(role: Role) -> Contents {
    Piece::Of(Side::Black, role).into()
}

fn white(role: Role) -> Contents {
    Piece::Of(Side::White, role).into()
}

impl Case {
    fn with(
        &self,
        change: impl FnOnce(&mut Chase, &mut Proof),
    ) -> Result<[Option<Length>; 2], Rejection> {
        let Self(mut chase, mut proof) = self.clone();
        change(&mut chase, &mut proof);
        check(&Arc::new(chase), &proof).map(|it| [it.upper(), it.lower()])
    }

    fn with_square(&self, square: Step, held: Contents) -> Rejection {
        self.with(|chase, _| chase.squares.extend([(square, held)])).unwrap_err()
    }

    /// With one square of one cell changed, and only the side's table.
    fn with_cell(&self, side: Side, kind: CellKind, square: Step, held: Contents) -> Rejection {
        let changed = self.with(|chase, proof| {
            let matrix = chase.matrix.take().unwrap();
            let mut cells = matrix.cells().clone();
            cells[kind as usize].insert(square, held);
            let steps = [Direction::Down, Direction::Right].map(|it| matrix.step(it));
            chase.matrix = Some(Matrix::new(steps, cells).unwrap());
            proof.tables[!side as usize].clear();
        });
        changed.unwrap_err()
    }
}

#[test]
fn the_bounds_are_those_of_the_tables() {
    assert_eq!(corridor().with(|_, _| ()), Ok([Some(Length::Finite(3)); 2]));
    assert_eq!(ladders("draughts").with(|_, _| ()), Ok([Some(Length::Beyond(3)); 2]));
    let short = corridor().with(|_, proof| proof.tables = [Vec::new(), vec![Turn::Stop]]);
    assert_eq!(short, Ok([None, Some(Length::Finite(1))]));
}

#[test]
fn the_throne_must_be_sealed_and_must_mate() {
    let case = corridor();
    // The black king can flee, a pawn can take the knight, and a knight can take it once it has moved.
    assert_eq!(case.with_square(at(-21, -10), Contents::EMPTY), Rejection::NoThrone);
    assert_eq!(case.with_square(at(-22, -6), black(Role::PAWN)), Rejection::UnsureMove);
    assert_eq!(case.with_square(at(-17, -7), black(Role::KNIGHT)), Rejection::NoMate);
    // White would have a spare move, or a piece that could leave the room.
    assert_eq!(case.with_square(at(30, 30), white(Role::PAWN)), Rejection::NoThrone);
    let edge = case.1.throne.room.middle + case.1.throne.room.margin;
    assert_eq!(case.with_square(edge, white(Role::ROOK)), Rejection::NoThrone);
    let thin = case.with(|_, proof| proof.throne.room.margin = at(2, 2));
    assert_eq!(thin, Err(Rejection::NoThrone));
}

#[test]
fn each_check_needs_a_legal_answer() {
    let case = corridor();
    // A pawn that can give one more check, and one that attacks the king from the start.
    assert_eq!(case.with_square(at(1, 2), black(Role::PAWN)), Rejection::MissingMove);
    assert_eq!(case.with_square(at(-1, 3), black(Role::PAWN)), Rejection::MayBeInCheck);
    let turn = |change: fn(&mut [Step; 2], &mut Step)| {
        case.with(|_, proof| {
            let Turn::Replies(spare, replies) = &mut proof.tables[0][0] else { panic!() };
            change(spare, &mut replies[0]);
        })
    };
    assert_eq!(turn(|_, reply| *reply = at(-3, 3)), Err(Rejection::MayBeInCheck));
    assert_eq!(turn(|spare, _| *spare = [at(9, 9), at(9, 8)]), Err(Rejection::UnsureMove));
}

#[test]
fn black_must_check_and_meet_every_reply() {
    let case = corridor();
    let quiet = case.with(|_, proof| proof.tables[1][0] = Turn::Check([at(-3, 4), at(-4, 5)]));
    assert_eq!(quiet, Err(Rejection::UnsureMove));
    let quiet = case.with(|_, proof| proof.tables[1][0] = Turn::Check([at(0, 3), at(0, 2)]));
    assert_eq!(quiet, Err(Rejection::NoCheck));
    // With nothing to cover the way back, the king has a second reply.
    let open = case.with(|chase, proof| {
        chase.squares.insert(at(-4, 4), Contents::EMPTY);
        proof.tables = [Vec::new(), vec![proof.tables[1][0].clone(), Turn::Stop]];
    });
    assert_eq!(open, Err(Rejection::MissingCase));
}

#[test]
fn cells_cannot_overlap() {
    let matrix = TREE.0.matrix.as_ref().unwrap();
    for steps in [[at(39, -39), at(24, 24)], [at(40, -40), at(23, 23)]] {
        assert_eq!(Matrix::new(steps, matrix.cells().clone()), Err(Rejection::Overlap));
    }
    // Bishops would stand on both colours.
    assert_eq!(
        Matrix::new([at(81, -80), at(24, 24)], Default::default()),
        Err(Rejection::Malformed)
    );
}

#[test]
fn the_edges_must_descend() {
    let [n, i, j] = [3, 4, 5].map(|it| Linear::from(Var(it)));
    let recursion = TREE.0.edges.clone().unwrap();
    let with = |is_child: bool, at: usize, form: Linear| {
        let mut changed = recursion.clone();
        let call = &mut changed.calls[1];
        (if is_child { &mut call.child } else { &mut call.sibling })[at] = form;
        changed.descends()
    };
    assert_eq!(recursion.descends(), Ok(()));
    // Two edges in a column, a term that never grows, and a child whose edges leave its parent's row.
    assert_eq!(with(true, 2, &j * 2), Err(Rejection::Overlap));
    assert_eq!(with(false, 0, n.clone()), Err(Rejection::NoDescent));
    assert_eq!(with(true, 1, i), Err(Rejection::NoDescent));
    assert_eq!(with(false, 0, n - 1), Err(Rejection::UnmetCondition));
}

#[test]
fn a_chase_must_follow_the_edges() {
    // If each cell had a fork, Black could go down any column for ever.
    let forks = TREE.with(|chase, proof| {
        let matrix = chase.matrix.take().unwrap();
        let [node, _, edge] = matrix.cells().clone();
        let steps = [Direction::Down, Direction::Right].map(|it| matrix.step(it));
        chase.matrix = Some(Matrix::new(steps, [node, edge.clone(), edge]).unwrap());
        proof.tables[1].clear();
    });
    assert_eq!(forks, Err(Rejection::UnsureMove));
    let exits = |turns: Vec<Turn>| TREE.with(|_, proof| proof.tables = [turns, Vec::new()]);
    assert_eq!(exits(vec![Turn::Exit(Direction::Down)]), Err(Rejection::NoDescent));
    assert_eq!(exits(vec![Turn::Exit(Direction::Right); 99]), Err(Rejection::NoDescent));
    // The lower bound needs a run, and an open lane for it.
    let unled =
        TREE.with(|_, proof| proof.tables = [Vec::new(), vec![Turn::Exit(Direction::Right)]]);
    assert_eq!(unled, Err(Rejection::WrongRule));
    let blocked = TREE.with_cell(Side::Black, CellKind::Edge, at(20, 19), black(Role::PAWN));
    assert_eq!(blocked, Rejection::UnsureMove);
}

#[test]
fn each_port_must_lead_on() {
    let given_up = TREE.with(|_, proof| {
        proof.tables[0].clear();
        *proof.tables[1].last_mut().unwrap() = Turn::Stop;
    });
    assert_eq!(given_up, Err(Rejection::WeakBound));
}

#[test]
fn what_is_forgotten_may_be_anything() {
    let forgetful = TREE.with(|_, proof| (proof.margin, proof.tables[1]) = (at(1, 1), Vec::new()));
    assert_eq!(forgetful, Err(Rejection::OutsideFrame));
    assert_eq!(TREE.with_square(at(100, 99), Contents::EMPTY), Rejection::LateColumn);
}

#[test]
fn red_must_be_held_to_her_prisoners() {
    let case = ladders("draughts");
    let free = Game::DRAUGHTS.variants().find(|it| it.variant() == Some("optional-jump")).unwrap();
    assert_eq!(case.with(|chase, _| chase.rules = free.rules()), Err(Rejection::NoPrison));
    // The prisoner of (-3, 7) could step, or could not be taken, or has a second man with him.
    for (square, held) in
        [(at(-2, 6), Contents::EMPTY), (at(-1, 5), Contents::EMPTY), (at(-2, 8), white(Role::MAN))]
    {
        let changed = case.with_cell(Side::White, CellKind::Node, square, held);
        assert_eq!(changed, Rejection::NoPrison, "{square:?}");
    }
    assert_eq!(case.with_square(at(-40, 0), black(Role::MAN)), Rejection::NoPrison);
}

#[test]
fn endlessly_many_ports_are_refused() {
    let drifting = ladders("draughts").with(|_, proof| {
        (proof.margin, proof.tables[0]) = (at(32, 32), vec![Turn::Exit(Direction::Right); 100_000]);
    });
    assert_eq!(drifting, Err(Rejection::TooHard));
}

#[test]
fn a_row_must_take_red_no_move() {
    // A man cannot take backwards, so the king could rest before him in each cell.
    let case = ladders("draughts-optional-continuation");
    let rests = case.with(|chase, proof| {
        let matrix = chase.matrix.take().unwrap();
        let mut cells = matrix.cells().clone();
        cells[CellKind::NoEdge as usize].insert(at(9, 9), white(Role::MAN));
        let steps = [Direction::Down, Direction::Right].map(|it| matrix.step(it));
        chase.matrix = Some(Matrix::new(steps, cells).unwrap());
        // The cell's own table is replaced by one that follows each option, and leaves when it can.
        proof.tables = [every_option(chase, proof), Vec::new()];
    });
    assert_eq!(rests, Err(Rejection::WeakBound));
}

/// The turns of an upper bound in draughts, with no thought for whether the kernel will take them.
fn every_option(chase: &Chase, proof: &Proof) -> Vec<Turn> {
    use crate::kernel::chase::{Frame, Outcome};
    let frame = Frame::new(chase, proof.throne.room).unwrap();
    let (mut ports, mut turns, mut next) = (vec![frame.start().unwrap()], Vec::new(), 0);
    while let Some(port) = ports.get(next).cloned() {
        let mut stack = vec![port];
        while let Some(view) = stack.pop() {
            let cell = frame.ahead(&view, view.king).map(|it| it.0).filter(|it| *it != [0, 0]);
            if let Some(direction) =
                cell.map(|it| if it[0] > 0 { Direction::Down } else { Direction::Right })
            {
                turns.push(Turn::Exit(direction));
                let new = frame.exit(&view, direction, proof.margin).unwrap().into_iter();
                ports.extend(Vec::from_iter(new.filter(|it| !ports.contains(it))));
                continue;
            }
            turns.push(Turn::Options);
            stack.extend(frame.options(&view).unwrap().into_iter().rev().filter_map(
                |it| match it.1 {
                    Outcome::Jumps(view) | Outcome::Rests(view) => Some(view),
                    Outcome::Taken(_) => None,
                },
            ));
        }
        next += 1;
    }
    turns
}

/// Whatever a changed file proves of the same position is still true, and nothing panics.
#[test]
fn a_corrupted_proof_proves_nothing_false() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(7), 0);
    for (Case(chase, proof), truth) in
        [(corridor(), Length::Finite(3)), (ladders("draughts"), Length::Beyond(3))]
    {
        let game = Game::all().find(|it| it.rules() == chase.rules).unwrap();
        let certificate = crate::claim::Certificate {
            chase: Some((Arc::new(chase.clone()), Arc::new(proof))),
            ..Default::default()
        };
        let text =
            ProofFile { name: "p".into(), parameters: Vec::new(), game, certificate }.to_text();
        let (head, numbers) = text.split_at(text.find('}').unwrap() + 2);
        for _ in 0..400 {
            let mut words: Vec<i64> =
                numbers.split_whitespace().map(|it| it.parse().unwrap()).collect();
            let at = rng.usize(..words.len());
            words[at] = [words[at] + 1, words[at] - 1, 0, i64::MAX, i64::MIN][rng.usize(..5)];
            let changed =
                head.to_owned() + &Vec::from_iter(words.iter().map(i64::to_string)).join(" ");
            let Ok(file) = ProofFile::read(&changed) else { continue };
            let (other, proof) = file.certificate.chase.unwrap();
            if let Some(theorem) = check(&other, &proof).ok().filter(|_| *other == chase) {
                assert!(
                    theorem.lower() <= Some(truth) && theorem.upper().is_none_or(|it| it >= truth)
                );
                accepted += 1;
            }
        }
    }
    assert!(accepted > 0);
}

#[test]
fn a_chase_has_no_fairy_piece() {
    let rules = Game::CHESS.with(crate::elaborate::site_pieces()).unwrap().plain().rules();
    assert_eq!(corridor().with(|chase, _| chase.rules = rules), Err(Rejection::WrongRule));
}
