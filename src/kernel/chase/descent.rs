//! The edges that a recursion on an ordinal makes, and that they form a tree of that rank.

use super::{
    Answer, Checked, Conjunction, Constraint, Formula, Guard, Int, Linear, Rejection, Var,
    arguments, require,
};

/// A *call* has an ordinal α and some numbers, which are the variables from [`Var::FIRST_NAMED`] on.
/// If α is 0 it does nothing. Otherwise it makes one edge, and two more calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recursion {
    /// The numbers of the first call.
    pub root: Vec<Int>,
    /// What holds of the numbers of every call.
    pub given: Guard,
    /// From a parent to a child: its row and its column.
    pub edge: [Linear; 2],
    /// A limit α gives that child the rank α\[`term`\]. A successor gives it α - 1.
    pub term: Linear,
    /// For a successor, and for a limit.
    pub calls: [Call; 2],
}

/// The numbers of the two further calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// That with the child's rank, for its own first edge.
    pub child: Vec<Linear>,
    /// That with α again, for the parent's next edge.
    pub sibling: Vec<Linear>,
}

impl Recursion {
    /// Premises: each call keeps to `given`. The first is in row 0. A sibling has its caller's row,
    /// and a child has its caller's column for a row. Columns exceed rows, and grow with each call.
    /// Two calls in one column are both siblings or both children, of calls in one column. The terms
    /// of a limit grow from sibling to sibling.
    ///
    /// Conclusion: by induction no column has two calls, so no node has two parents, and each has one
    /// rank. Node 0 has rank α. A node of rank β has children only of lower ranks, and for each γ < β
    /// it has infinitely many of rank at least γ.
    pub fn descends(&self) -> Checked {
        let Self { root, given, edge: [row, column], term, calls } = self;
        let count = u32::try_from(root.len()).map_err(|_| Rejection::Malformed)?;
        let own = Var::FIRST_NAMED..Var::after(count)?;
        let further = || calls.iter().flat_map(|it| [(true, &it.child), (false, &it.sibling)]);
        let forms = further().flat_map(|it| it.1).chain([row, column, term]);
        let mut vars = forms.chain(given.iter().map(Constraint::form)).flat_map(Linear::vars);
        let is_whole = further().all(|it| it.1.len() == root.len());
        require(is_whole && vars.all(|var| own.contains(&var)), Rejection::Malformed)?;

        let at = |form: &Linear, numbers: &[Linear]| form.substitute(&arguments(numbers));
        let allowed = |numbers: &[Linear]| {
            Formula::all(given.iter().map(|row| row.substitute(&arguments(numbers))))
        };
        let holds = |formula: Formula, otherwise: Rejection| {
            let answer = Conjunction::default().and(given).solve(&!formula);
            require(answer == Answer::Impossible, otherwise)
        };
        let root: Vec<Linear> = root.iter().cloned().map(Linear::from).collect();
        // If it holds of the root, then `given` is no contradiction.
        require(allowed(&root).holds(&Default::default()), Rejection::UnmetCondition)?;
        let mut order = vec![
            Constraint::equal(at(row, &root), 0),
            Constraint::less(row, column),
            Constraint::at_least(term, 0),
            Constraint::less(term, at(term, &calls[1].sibling)),
        ];
        let others: Vec<Linear> = (own.end.0..own.end.0 + count).map(|it| Var(it).into()).collect();
        for (is_child, numbers) in further() {
            holds(allowed(numbers), Rejection::UnmetCondition)?;
            order.push(Constraint::equal(at(row, numbers), if is_child { column } else { row }));
            order.push(Constraint::less(column, at(column, numbers)));
            for (is_also_child, theirs) in further() {
                let meet = Constraint::equal(at(column, numbers), at(&at(column, theirs), &others));
                let alike = Constraint::equal(column, at(column, &others));
                let same = Formula::all([Constraint::constant(is_child == is_also_child), alike]);
                let apart = Formula::any([!allowed(&others), meet.negated().into(), same]);
                holds(apart, Rejection::Overlap)?;
            }
        }
        holds(Formula::all(order), Rejection::NoDescent)
    }
}
