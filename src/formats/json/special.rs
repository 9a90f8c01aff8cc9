//! The special rules of a position.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::read::{JsonReader, Read};
use super::values::{number, square};
use crate::board::{Game, MoveRule, Position, Promotion, Side, Special, Win, Window};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with special rules")]
pub struct SpecialFields<'a> {
    /// These two have White's entry, and then Black's.
    #[serde(borrow)]
    promotion: Option<[PromotionFields<'a>; 2]>,
    wins: Option<[Vec<&'a RawValue>; 2]>,
    #[serde(default)]
    pub unmoved: Vec<&'a RawValue>,
    en_passant: Option<&'a RawValue>,
    move_rule: Option<[&'a RawValue; 2]>,
    #[serde(default)]
    pub several_kings: bool,
    #[serde(default)]
    won: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `ranks` and `to`")]
struct PromotionFields<'a> {
    #[serde(borrow)]
    ranks: Vec<&'a RawValue>,
    to: Vec<&'a RawValue>,
}

impl JsonReader<'_> {
    pub(super) fn special(&self, game: Game, fields: &SpecialFields) -> Read<Special> {
        let mut special = Special { is_won: fields.won, ..Special::default() };
        let roles = Vec::from_iter(game.roles().iter().map(|it| (*it, it.name())));
        for (promotion, written) in
            special.promotions.iter_mut().zip(fields.promotion.iter().flatten())
        {
            promotion.ranks =
                written.ranks.iter().map(|it| self.number(it)).collect::<Read<_>>()?;
            for name in written.to.iter().filter(|_| !promotion.ranks.is_empty()) {
                let role = self.one_of(name, "piece", &roles)?;
                promotion.roles.extend(Some(role).filter(|it| !promotion.roles.contains(it)));
            }
            if let Some(rank) = written.ranks.first().filter(|_| written.to.is_empty()) {
                return Err(self.fault(rank, "`to` lists nothing to promote to on this rank"));
            }
        }
        for (side, names) in Side::BOTH.into_iter().zip(fields.wins.iter().flatten()) {
            let wins = names
                .iter()
                .map(|it| self.one_of(it, "way to win", &Win::ALL.map(|it| (it, it.name()))));
            special.set_wins(side, wins.collect::<Read<_>>()?);
        }
        special.rights =
            fields.unmoved.iter().map(|it| self.square(game, it)).collect::<Read<_>>()?;
        special.en_passant = fields.en_passant.map(|it| self.square(game, it)).transpose()?;
        if let Some([count, limit]) = fields.move_rule {
            let rule = MoveRule::new(self.number(count)?, self.number(limit)?);
            special.move_rule = Some(rule.map_err(|why| self.fault(count, why))?);
        }
        Ok(special)
    }
}

/// The fields that differ from the default.
pub fn fields(position: &Position, window: Option<&Window>) -> Map<String, Value> {
    let (game, special) = (position.game, &position.special);
    let Special { promotions, wins, rights, en_passant, move_rule, is_won } = &**special;
    let promotion = |Promotion { ranks, roles }: &Promotion| {
        let to = Vec::from_iter(roles.iter().map(|it| it.name()));
        json!({"ranks": Vec::from_iter(ranks.iter().map(number)), "to": to})
    };
    let names = |side| Vec::from_iter(special.wins(side).iter().map(|it| it.name()));
    let rights = rights.iter().filter(|at| window.is_none_or(|it| it.contains(at)));
    let rights = Vec::from_iter(rights.map(|at| square(game, at)));
    let has_several = Side::BOTH.into_iter().any(|side| position.has_several_kings(side));
    let has_ranks = promotions.iter().any(|it| !it.ranks.is_empty());
    let all = [
        ("promotion", has_ranks.then(|| json!(promotions.each_ref().map(promotion)))),
        ("wins", wins.iter().any(|it| !it.is_empty()).then(|| json!(Side::BOTH.map(names)))),
        ("unmoved", (!rights.is_empty()).then(|| json!(rights))),
        ("en_passant", en_passant.as_ref().map(|it| json!(square(game, it)))),
        ("move_rule", move_rule.as_ref().map(|it| json!([number(&it.count), number(&it.limit)]))),
        ("several_kings", has_several.then_some(json!(true))),
        ("won", is_won.then_some(json!(true))),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}
