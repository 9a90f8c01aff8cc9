//! Finds two pieces on one square, and says where in the source clashing pieces come from.

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::{Entry, Plan, Squares};
use crate::arith::{Assignment, Constraint, Facts, Var};
use crate::board::{
    Bounds, BoundsTree, Contents, Piece, Region, Role, Side, Square, SymbolicSquare,
};
use crate::check::two_kings;
use crate::elaborate::errors::{SourceResult, error, with_trace};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::primed::{primed, with_primed_indices};
use crate::source::Diagnostic;
use crate::syntax::MAX_ERRORS;

/// What may not happen to two entries.
#[derive(Clone, Copy)]
enum Clash {
    OneSquare,
    TwoKings(Side),
}

impl Evaluator<'_> {
    pub fn clashes(&self, plan: &Plan) -> SourceResult<Vec<Diagnostic>> {
        let pairs = self.sharing_squares(&plan.entries)?.into_iter();
        let errors = pairs.map(|(pair, case)| self.report(plan, pair, Clash::OneSquare, &case));
        Ok(errors.chain(self.second_king(plan)).collect())
    }

    /// The checker knows the rule, and only the elaborator the statements that break it.
    fn second_king(&self, plan: &Plan) -> Option<Diagnostic> {
        let king = |side| Contents::from(Piece::Of(side, Role::KING));
        let holds = |entry: &Entry, piece| entry.contents.is_some_and(|it| it.meets(piece));
        let alone = Side::BOTH.into_iter().filter(|it| !plan.asked.several_kings[*it as usize]);
        let either = alone.fold(Contents::NONE, |all, side| all | king(side));
        let entries: Vec<_> = plan.entries.iter().filter(|it| holds(it, either)).cloned().collect();
        let last = entries.last()?.origin.span;
        let kings = Plan { entries, ..Plan::default() };
        let found = two_kings(&self.setting(&kings, Side::White, Vec::new()), &self.facts)?;
        let located = found.example.and_then(|(values, squares)| {
            let pin = |var| Constraint::equal(var, values.get(var));
            let find = |facts: &Facts, square: &Square, rename: fn(&Region) -> Region| {
                let mut own = kings.entries.iter().filter(|it| holds(it, king(found.side)));
                own.find_map(|entry| {
                    Some((
                        entry,
                        facts.and(rename(&entry.squares.region()).holding(&square.into()))?,
                    ))
                })
            };
            let facts = self.facts.assuming(self.parameters().into_iter().map(pin));
            let (first, facts) = find(&facts, &squares[0], Region::clone)?;
            let (second, case) = find(&facts, &squares[1], with_primed_indices)?;
            Some(self.report(plan, [first, second], Clash::TwoKings(found.side), &case))
        });
        located.or_else(|| Some(error(last, format!("{} may have two kings", found.side.player()))))
    }

    fn sharing_squares<'p>(
        &self,
        entries: &'p [Entry],
    ) -> SourceResult<Vec<([&'p Entry; 2], Facts)>> {
        let mut found = Vec::new();
        let mut squares: FxHashMap<&Square, &Entry> = FxHashMap::default();
        squares.reserve(entries.len());
        let families = entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| matches!(entry.squares, Squares::Many(_)));
        let families: Vec<(usize, Bounds)> =
            families.map(|(at, entry)| (at, self.bounds(&entry.squares))).collect();
        let families = (!families.is_empty()).then(|| BoundsTree::new(families));
        // Two gadgets that overlap tend to do so on many squares, and one is enough to show.
        let mut blamed = FxHashSet::default();
        let blame = |entry: &Entry| entry.origin.placement.ok_or(entry.origin.span);
        for (at, entry) in entries.iter().enumerate() {
            let twice = match &entry.squares {
                Squares::Known(square) => squares.insert(square, entry),
                Squares::Many(_) => None,
            };
            let mut pairs: Vec<_> = twice.map(|first| (first, entry)).into_iter().collect();
            if let Some(families) = &families {
                let bounds = self.bounds(&entry.squares);
                let rivals = families.overlapping(&bounds);
                self.charge(rivals.len() / 64, entry.origin.span)?;
                let is_due = |other| other <= at || matches!(entry.squares, Squares::Known(_));
                let near = rivals.iter().filter(|(other, it)| is_due(*other) && it.meets(&bounds));
                pairs.extend(
                    near.map(|(other, _)| (&entries[at.min(*other)], &entries[at.max(*other)])),
                );
            }
            self.charge(pairs.len(), entry.origin.span)?;
            for (a, b) in pairs {
                if let Some(case) =
                    self.meeting(a, b).filter(|_| blamed.insert((blame(a), blame(b))))
                {
                    found.push(([a, b], case));
                }
            }
            if found.len() >= MAX_ERRORS / 4 {
                break;
            }
        }
        Ok(found)
    }

    /// A case in which the two meet, with the indices of the second primed.
    fn meeting(&self, a: &Entry, b: &Entry) -> Option<Facts> {
        let (first, second) = (a.squares.region(), with_primed_indices(&b.squares.region()));
        let mut rows = second.holding(&first.point);
        rows.extend(first.constraints);
        if !std::ptr::eq(a, b) {
            return self.facts.and(rows);
        }
        let differs =
            |index: &Var| [&rows[..], &[Constraint::less(*index, primed(*index))]].concat();
        first.indices.iter().find_map(|index| self.facts.and(differs(index)))
    }

    fn report(&self, plan: &Plan, entries: [&Entry; 2], clash: Clash, case: &Facts) -> Diagnostic {
        let regions = entries.map(|entry| entry.squares.region());
        let parameters = self.parameters();
        let primes: Vec<Var> = regions[1].indices.iter().copied().map(primed).collect();
        let Some(values) = case.example(&[&parameters[..], &regions[0].indices, &primes].concat())
        else {
            return error(
                entries[1].origin.span,
                "it is too hard to tell whether these pieces keep apart",
            )
            .label(entries[0].origin.span, "");
        };
        let mut second = values.clone();
        regions[1].indices.iter().for_each(|index| second.set(*index, values.get(primed(*index))));

        let message = match clash {
            Clash::OneSquare => {
                format!("two pieces are placed on {}", self.show_square(&regions[0], &values))
            }
            Clash::TwoKings(side) => format!("{} has two kings", side.player()),
        };
        let mut fault = Diagnostic::error(message + &self.listing(" when ", &parameters, &values));
        let order = [(entries[1], &regions[1], &second), (entries[0], &regions[0], &values)];
        for (entry, region, values) in order {
            let what = entry
                .contents
                .and_then(|it| it.as_piece(self.game.roles()))
                .map_or("loose square".into(), |it| it.to_string());
            let on = match clash {
                Clash::OneSquare => String::new(),
                Clash::TwoKings(_) => format!(" on {}", self.show_square(region, values)),
            };
            fault = fault.label(
                entry.origin.span,
                format!("a {what}{on}{}", self.listing(", at ", &region.indices, values)),
            );
        }
        for (entry, _, values) in order {
            let chain =
                std::iter::successors(entry.origin.placement, |at| plan.placements[*at].parent);
            for placement in chain.map(|at| &plan.placements[at]) {
                let arguments: Vec<_> =
                    placement.arguments.iter().map(|it| it.evaluate(values).to_string()).collect();
                let arguments = if arguments.is_empty() {
                    String::new()
                } else {
                    format!("({})", arguments.join(", "))
                };
                let anchor = self.show_square(&placement.anchor, values);
                fault = with_trace(
                    fault,
                    placement.span,
                    format!("in `{}{arguments}` at {anchor}", placement.gadget),
                );
            }
        }
        match clash {
            Clash::OneSquare => fault.note("to replace a piece, `clear` its square first"),
            Clash::TwoKings(_) => {
                fault.note("each side has at most one king, unless it `has several kings`")
            }
        }
    }

    fn show_square(&self, region: &Region, values: &Assignment) -> String {
        SymbolicSquare::from(&region.point.evaluate(values)).show(&self.names)
    }
}
