//! Moves, and their marks: threats and side lines.

use super::state::{Context, Ending, LineBuilder, Task, Variation, Work};
use crate::board::{Game, Route, Side};
use crate::claim;
use crate::claim::{End, Line, SideLine, Step, Threat};
use crate::elaborate::errors::{SourceResult, error};
use crate::source::Span;
use crate::syntax::tree::{Block, DefinitionKind, Expr, Mark, MoveStatement};

/// What it costs to record a move, in steps.
const MOVE: usize = 10;

fn start(play: &MoveStatement, leg: usize) -> &Expr {
    leg.checked_sub(1).map_or(&play.from, |before| &play.legs[before].to)
}

/// Whether the legs are those of one jump, rather than a move each.
fn is_jump(play: &MoveStatement, game: Game) -> bool {
    game.has_routes() && play.legs.iter().all(|leg| leg.takes)
}

/// One task for each move of `piece a -> b -> c`. A jump is the task of its last leg.
pub(super) fn legs<'a>(
    play: &'a MoveStatement,
    whole: Span,
    at: &Context<'a>,
    game: Game,
) -> impl DoubleEndedIterator<Item = Task<'a>> {
    let first = if is_jump(play, game) { play.legs.len() - 1 } else { 0 };
    (first..play.legs.len()).map(move |leg| {
        let start = if leg == first { whole.start } else { start(play, leg).span.start };
        Task {
            work: Work::Move { play, leg },
            at: at.clone(),
            span: Span { start, ..play.legs[leg].to.span },
        }
    })
}

impl<'a> LineBuilder<'_, 'a> {
    pub(super) fn play(
        &mut self,
        play: &'a MoveStatement,
        leg: usize,
        span: Span,
        at: &Context<'a>,
        variation: &mut Variation<'a>,
    ) -> SourceResult<Step> {
        self.ev.charge(MOVE, span)?;
        let piece = at.scope.frame.piece(self.ev.piece(&play.piece, span)?);
        let side = piece.side().unwrap_or(Side::White);
        if variation.turn == Some(!side) {
            let fault = error(span, format!("it is {}'s turn here", self.ev.game.player(!side)));
            return Err(match side {
                Side::White if !variation.opens_side_line => {
                    fault.note("give Black a move, or play this `with` a delay")
                }
                _ => fault,
            });
        }
        let (game, is_jump) = (self.ev.game, is_jump(play, self.ev.game));
        if play.endless && !is_jump {
            return Err(error(span, "only a jump in draughts goes on `forever`"));
        } else if game.has_routes() && !is_jump && play.legs[leg].takes {
            return Err(error(span, "a jump is a move of its own: write it apart from the steps"));
        }
        let squares = (if is_jump { 0 } else { leg }..=leg + 1)
            .map(|leg| Ok(at.scope.frame.outward(&self.ev.square(start(play, leg), &at.scope)?)));
        let squares = squares.collect::<SourceResult<Vec<_>>>()?;
        let from = squares[0].clone();
        let (route, to) = match is_jump {
            true => self.ev.route(piece, squares, play.endless),
            false => (Route::default(), squares[1].clone()),
        };
        self.check_shown(&variation.pending, &Vec::from_iter(route.stations(&from, &to)), span)?;

        let (site, takes) = (at.site(span), play.legs[leg].takes);
        let (threats, side_lines) = (Vec::new(), Vec::new());
        let mut played = claim::LineMove {
            site,
            piece,
            from,
            to,
            route,
            takes,
            check: false,
            forced: false,
            threats,
            assume: None,
            side_lines,
        };
        for (mark, span) in play.marks.iter().filter(|_| leg + 1 == play.legs.len()) {
            match mark {
                Mark::Check | Mark::ForcedBy(_) if !game.has_check() => {
                    return Err(error(
                        *span,
                        format!("{} has no checks or threats", game.words().game),
                    ));
                }
                Mark::Check => played.check = true,
                Mark::Forced | Mark::ForcedBy(_) if variation.turn.is_none() => {
                    return Err(error(*span, "the moves of a threat are not themselves `forced`"));
                }
                Mark::Forced => played.forced = true,
                Mark::ForcedBy(threat) => played.threats.push(self.threat(threat, at)?),
                Mark::Assume(reason) => played.assume = Some(reason.text.clone()),
                Mark::Otherwise(condition, block) => {
                    played.side_lines.extend(self.side_lines(
                        condition.as_ref(),
                        block,
                        *span,
                        at,
                        variation,
                    )?);
                }
            }
        }
        if played.assume.is_none() && !played.forced {
            played.assume = at.reasons[side as usize].map(String::from);
        }
        self.ev.charge(played.assume.as_ref().map_or(0, |reason| reason.len() / 64), span)?;
        variation.turn = variation.turn.map(|side| !side);
        (variation.opens_side_line, variation.before_choices) = (false, None);
        variation.pending.clear();
        Ok(Step::Move(Box::new(played)))
    }

    fn side_lines(
        &mut self,
        condition: Option<&'a Expr>,
        block: &'a Block,
        span: Span,
        at: &Context<'a>,
        variation: &Variation<'a>,
    ) -> SourceResult<Vec<SideLine>> {
        let (facts, hidden) = (self.ev.facts.clone(), self.ev.hidden.len());
        self.ev.facts = variation.before_choices.clone().unwrap_or_else(|| facts.clone());
        self.ev.hidden.extend(variation.pending.iter().map(|(var, _)| *var));
        let at = Context { delay: None, free_move: None, ..at.clone() };
        let side_line = Variation {
            opens_side_line: true,
            ..Variation::new(at.run(block), variation.turn, Ending::Stated)
        };
        let cases = condition
            .map_or(Ok(vec![Vec::new()]), |it| Ok(self.ev.decide(it, &at.scope)?.cases(true)));
        let lines = cases.and_then(|cases| {
            let each = cases.into_iter().map(|when| {
                let line = self.assuming(&when, |this| this.line(side_line.clone()))?;
                if line.steps.is_empty() && !matches!(line.end, End::Branch(..)) {
                    return Err(error(block.span, "a side line starts with another move"));
                }
                Ok(SideLine {
                    site: at.site(Span { end: block.span.start + 1, ..span }),
                    when,
                    line,
                })
            });
            each.collect()
        });
        self.ev.facts = facts;
        self.ev.hidden.truncate(hidden);
        lines
    }

    fn threat(&mut self, reference: &'a Expr, at: &Context<'a>) -> SourceResult<Threat> {
        let threat = self.ev.callable(reference, &at.scope, &["threat"])?;
        let (definition, site) = (threat.definition, at.site(reference.span));
        let inside =
            Context { delay: None, reasons: [None; 2], ..self.call(&threat, reference.span, at)? };
        let attack =
            self.line(Variation::new(inside.run(&definition.body), None, Ending::Stated))?;
        let defence = match &definition.kind {
            DefinitionKind::Threat { defence: Some(block) } => {
                self.line(Variation::new(inside.run(block), None, Ending::MayStop))?
            }
            _ => Line { steps: Vec::new(), end: End::Stop(site.clone()) },
        };
        Ok(Threat { name: definition.name.text.clone(), site, attack, defence })
    }
}
