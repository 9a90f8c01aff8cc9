//! Cells: sets of squares that are each in one of several states, and the sums of their weights.

use std::sync::Arc;

use super::case::{Case, Checked, require};
use super::omega::Answer;
use super::pattern::arguments;
use super::{
    Bound, Conjunction, Constraint, Contents, Formula, Guard, Linear, Pattern, Placement, Proof,
    Rejection, SymbolicSquare, Var,
};

/// One way for a cell to look. Its squares are counted from the cell's *anchor*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// Their number. They are the variables from [`Var::FIRST_NAMED`] on.
    pub parameters: u32,
    pub given: Guard,
    pub pattern: Pattern,
    pub weight: Bound,
}

/// A kind of cell. A board is *in a state* at an anchor if, for some parameters that meet the state's
/// guard, each square of the region holds something that the state's pattern allows.
#[derive(Debug, PartialEq, Eq)]
pub struct Cell {
    region: Vec<Guard>,
    states: Vec<State>,
}

/// That the board is in some state at each anchor, and that these states weigh at most the budget
/// together, coefficient by coefficient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub cell: Arc<Cell>,
    /// The last guard that a square meets says whether it is an anchor.
    pub anchors: Vec<(Guard, bool)>,
    pub budget: Bound,
}

impl Cell {
    /// No state may hide a square outside the region, or have a weight with a negative coefficient.
    pub fn new(region: Vec<Guard>, states: Vec<State>) -> Checked<Self> {
        let last = region.iter().flatten().flat_map(|row| row.form().vars()).max();
        require(last < Some(Var::FIRST_NAMED), Rejection::Malformed)?;
        let square = SymbolicSquare::anywhere();
        for State { parameters, given, pattern, weight } in &states {
            let own = Var::FIRST_NAMED..Var::after(*parameters)?;
            let mut vars =
                given.iter().map(Constraint::form).chain(&weight.0).flat_map(Linear::vars);
            let is_closed = vars.all(|var| own.contains(&var)) && pattern.last() < Some(own.end);
            require(is_closed && weight.0.len() <= Bound::MAX_EXPONENT + 1, Rejection::Malformed)?;
            let is_never = |it| Conjunction::default().and(given).solve(&it) == Answer::Impossible;
            require(is_never(weight.has_negative()), Rejection::NegativeBound)?;
            let hides = pattern.layers().flatten().filter(|it| it.opaque);
            let hides = Formula::any(hides.map(|it| square.meets(&it.guard)));
            require(is_never(hides.and(|| !square.meets_any(&region))), Rejection::OutsideRegion)?;
        }
        Ok(Self { region, states })
    }

    pub fn region(&self) -> &[Guard] {
        &self.region
    }

    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The number of coefficients that a weight may have.
    pub fn width(&self) -> usize {
        self.states.iter().map(|it| it.weight.0.len()).max().unwrap_or(0)
    }
}

impl Family {
    pub fn has_anchor(&self, at: &SymbolicSquare) -> Formula {
        self.anchors.iter().fold(Formula::FALSE, |earlier, (guard, is_anchor)| match is_anchor {
            true => at.meets(guard).or(|| earlier),
            false => earlier.and(|| !at.meets(guard)),
        })
    }

    /// What is still known once the square has changed.
    pub fn lose(&mut self, square: &SymbolicSquare) {
        let offset = square.plus(-1, &SymbolicSquare::anywhere());
        self.anchors.extend(self.cell.region.iter().map(|guard| (offset.put_into(guard), false)));
    }

    pub fn instance(&self, forms: &[Linear]) -> Self {
        let put = arguments(forms);
        let each = |(guard, is_anchor): &(Guard, bool)| {
            (guard.iter().map(|row| row.substitute(&put)).collect(), *is_anchor)
        };
        let anchors = self.anchors.iter().map(each).collect();
        Self { cell: self.cell.clone(), anchors, budget: self.budget.substitute(&put) }
    }
}

impl Case {
    /// What is known of the cells of one kind, which may be nothing.
    pub fn family(&self, cell: &Arc<Cell>) -> Family {
        let known = self.families.iter().find(|it| it.cell == *cell).cloned();
        known.unwrap_or(Family {
            cell: cell.clone(),
            anchors: Vec::new(),
            budget: Bound::default(),
        })
    }

    fn with_family(&self, family: Family) -> Self {
        let others = self.families.iter().filter(|it| it.cell != family.cell).cloned();
        Self { families: others.chain([family.clone()]).collect(), ..self.clone() }
    }

    /// The boards on which one cell is in this state, with new variables for its parameters. That cell
    /// leaves its family, and takes its weight with it. The others still weigh at least nothing.
    pub fn in_state(&self, cell: &Arc<Cell>, at: &SymbolicSquare, state: &State) -> Checked<Self> {
        let (mut case, mut family) = (self.clone(), self.family(cell));
        let forms: Vec<_> = (0..state.parameters).map(|_| case.variable().into()).collect();
        let (put, anywhere) = (arguments(&forms), SymbolicSquare::anywhere());
        let offset = anywhere.plus(-1, at);
        let ground = |guard: &Guard| Placement {
            guard: offset.put_into(guard),
            contents: Contents::EMPTY,
            opaque: true,
        };
        case.unfocused.get_or_insert_with(|| self.pattern.clone());
        case.pattern = case.pattern.with(cell.region.iter().map(ground).collect());
        for layer in state.pattern.instance(&forms).layers().collect::<Vec<_>>().into_iter().rev() {
            let moved = |it: &Placement| Placement { guard: offset.put_into(&it.guard), ..*it };
            case.pattern = case.pattern.with(layer.iter().map(moved).collect());
        }
        require(case.pattern.height() <= Pattern::MAX_HEIGHT, Rejection::TooHard)?;
        family.anchors.push((anywhere.equals(at).into(), false));
        family.budget = family.budget.plus(-1, &state.weight.substitute(&put));
        let rest = family.budget.0.iter().map(|form| Constraint::at_least(form, 0));
        let facts: Guard = state.given.iter().map(|row| row.substitute(&put)).chain(rest).collect();
        case.with_family(family).assuming(&facts)
    }

    /// Premise: the square is an anchor. Conclusion: the cell there is in one of these cases.
    pub fn focus(&self, cell: &Arc<Cell>, at: &SymbolicSquare) -> Checked<Vec<Self>> {
        self.knows_square(at)?;
        self.refute(&!self.family(cell).has_anchor(at), Rejection::NoCell)?;
        cell.states.iter().map(|state| self.in_state(cell, at, state)).collect()
    }

    /// With one more anchor, whose state adds its weight to the budget.
    pub fn with_anchor(&self, cell: &Arc<Cell>, at: &SymbolicSquare, weight: &Bound) -> Self {
        let mut family = self.family(cell);
        family.anchors.push((SymbolicSquare::anywhere().equals(at).into(), true));
        family.budget = family.budget.plus(1, weight);
        self.with_family(family)
    }

    /// That a square of the cell, so far from its anchor, may hold something that the state does not allow.
    pub fn leaves_state(
        &self,
        cell: &Cell,
        at: &SymbolicSquare,
        state: &Pattern,
        offset: &SymbolicSquare,
    ) -> Formula {
        self.pattern.exceeds_within(&at.plus(1, offset), (state, offset), &cell.region, &self.facts)
    }

    /// Premise: the board is in this state at the square. Conclusion: that is an anchor too.
    fn fold(
        &self,
        cell: &Arc<Cell>,
        at: &SymbolicSquare,
        state: usize,
        forms: &[Linear],
    ) -> Checked<Self> {
        let state = cell.states.get(state).filter(|it| it.parameters as usize == forms.len());
        let (state, put) = (state.ok_or(Rejection::Malformed)?, arguments(forms));
        self.knows_square(at).and(self.knows(forms))?;
        let given = Formula::all(state.given.iter().map(|row| row.substitute(&put)));
        self.refute(&!given, Rejection::UnmetCondition)?;
        let (pattern, offset) = (state.pattern.instance(forms), self.clone().square());
        self.refute(&self.leaves_state(cell, at, &pattern, &offset), Rejection::OutsideState)?;
        Ok(self.with_anchor(cell, at, &state.weight.substitute(&put)))
    }

    /// With these anchors in place of the old ones, and with new variables for their budget.
    pub fn with_anchors(&self, cell: &Arc<Cell>, anchors: &[Guard]) -> Checked<Self> {
        let mut case = self.clone();
        let budget = Bound((0..cell.width()).map(|_| case.variable().into()).collect());
        let facts: Guard = budget.0.iter().map(|form| Constraint::at_least(form, 0)).collect();
        let anchors = anchors.iter().map(|guard| (guard.clone(), true)).collect();
        case.with_family(Family { cell: cell.clone(), anchors, budget }).assuming(&facts)
    }

    /// Premises: each square of the region is an anchor and, if states have weights, no coordinate of
    /// one is past all the limits. Conclusion: they are finitely many, so they have some budget.
    fn gather(
        &self,
        cell: &Arc<Cell>,
        anchors: &[Guard],
        limits: &[Linear],
        each: &[Proof],
    ) -> Checked<Self> {
        self.knows_region(anchors).and(self.knows(limits))?;
        require(anchors.len() == each.len(), Rejection::Malformed)?;
        let mut any = self.clone();
        let at = any.square();
        for (guard, proof) in anchors.iter().zip(each) {
            let case = any.assuming(&at.put_into(guard))?;
            if cell.width() > 0 {
                case.refute(&at.is_past(limits), Rejection::EndlessTally)?;
            }
            case.has_anchor(cell, &at, proof)?;
        }
        self.with_anchors(cell, anchors)
    }

    fn has_anchor(&self, cell: &Arc<Cell>, at: &SymbolicSquare, proof: &Proof) -> Checked {
        self.split(proof, &|case, proof| match case.learn(proof)? {
            Some((case, next)) => case.has_anchor(cell, at, next),
            None => case.refute(&!case.family(cell).has_anchor(at), Rejection::NoCell),
        })
    }

    /// Follows a rule that adds to what is known of the same boards. `None` for any other rule.
    pub fn learn<'p>(&self, proof: &'p Proof) -> Checked<Option<(Self, &'p Proof)>> {
        Ok(Some(match proof {
            // A jump changes squares that `written` is not told of.
            _ if self.rules.jumps().is_some() => return Ok(None),
            Proof::Fold { cell, at, state, arguments, next } => {
                (self.fold(cell, at, *state, arguments)?, next)
            }
            Proof::Gather { cell, anchors, limits, each, next } => {
                (self.gather(cell, anchors, limits, each)?, next)
            }
            Proof::Enter { table, at, entries, next } => (self.enter(table, at, entries)?, next),
            _ => return Ok(None),
        }))
    }

    /// That an anchor of the other family may be none here, or that its budget may be smaller.
    pub fn lacks(&self, other: &Family) -> [Formula; 2] {
        let (own, at) = (self.family(&other.cell), self.clone().square());
        let missing = other.has_anchor(&at).and(|| !own.has_anchor(&at));
        [missing, other.budget.plus(-1, &own.budget).has_negative()]
    }
}
