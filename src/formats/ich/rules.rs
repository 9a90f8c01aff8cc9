//! Fairy pieces and special rules, as source.

use std::cmp::Reverse;

use super::SourceText;
use crate::board::{Game, Position, Promotion, Side, Special, Square};
use crate::elaborate::site_pieces;

/// The squares of one `unmoved`.
const IN_A_LINE: usize = 8;

impl SourceText {
    /// Imports the pieces that the library has, and defines the others.
    pub(super) fn fairies(&mut self, game: Game) {
        let (known, own): (Vec<_>, Vec<_>) =
            game.fairies().partition(|it| site_pieces().contains(it));
        match &Vec::from_iter(known.iter().map(|it| &*it.name))[..] {
            [] => {}
            [only] => self.line(&format!("use fairy::{only}")),
            several => self.line(&format!("use fairy::{{{}}}", several.join(", "))),
        }
        for fairy in own {
            self.block(&format!("piece {}", fairy.name), |out| {
                out.line(&format!("letter \"{}\"", fairy.letter));
                fairy.movements().iter().for_each(|it| out.line(it));
                if !fairy.picture.is_empty() {
                    out.line(&format!("picture \"{}\"", fairy.picture.join("\", \"")));
                }
            });
        }
    }
}

/// The statements that ask for a position's special rules.
pub fn special_statements(position: &Position) -> Vec<String> {
    statements(position, &position.special, IN_A_LINE)
}

/// The same in a form that can be compared line by line.
pub fn standard_statements(position: &Position) -> Vec<String> {
    let mut special = (*position.special).clone();
    for (Promotion { ranks, roles }, wins) in special.promotions.iter_mut().zip(&mut special.wins) {
        ranks.sort();
        ranks.dedup();
        roles.sort_by_key(|it| (it.fairy().map(|it| &it.name), Reverse(*it)));
        wins.sort_by_key(|it| it.name());
        wins.dedup();
    }
    let mut all = statements(position, &special, 1);
    all.extend(special.is_won.then(|| "the game is won".into()));
    all
}

fn statements(position: &Position, special: &Special, in_a_line: usize) -> Vec<String> {
    let Special { promotions, wins, rights, en_passant, move_rule, .. } = special;
    let (place, mut all) = (|at: &Square| format!("({}, {})", at.x, at.y), Vec::new());
    for (side, (Promotion { ranks, roles }, wins)) in
        Side::BOTH.into_iter().zip(promotions.iter().zip(wins))
    {
        let colour = position.game.colour(side);
        let ranks = Vec::from_iter(ranks.iter().map(ToString::to_string)).join(", ");
        let names = Vec::from_iter(roles.iter().map(|it| it.name())).join(", ");
        let choices =
            if *roles == Promotion::USUAL { String::new() } else { format!(" to {names}") };
        let wins = Vec::from_iter(wins.iter().map(|it| it.name())).join(", ");
        all.extend((!ranks.is_empty()).then(|| format!("{colour} promotes on {ranks}{choices}")));
        all.extend((!wins.is_empty()).then(|| format!("{colour} wins by {wins}")));
        all.extend(position.has_several_kings(side).then(|| format!("{colour} has several kings")));
    }
    let rights = Vec::from_iter(rights.iter().map(place));
    all.extend(rights.chunks(in_a_line).map(|some| format!("unmoved at {}", some.join(", "))));
    all.extend(en_passant.iter().map(|at| format!("en passant at {}", place(at))));
    all.extend(move_rule.iter().map(|it| match it.count.is_zero() {
        true => format!("draw after {}", it.limit),
        false => format!("draw after {} from {}", it.limit, it.count),
    }));
    all
}
