//! The theorem of a chase in words. A reader of `ich verify` trusts this to say what it says.

use std::collections::BTreeMap;

use crate::arith::{Linear, Names, Var};
use crate::board::{Contents, Step};
use crate::kernel::chase::{Chase, Direction, Length, Matrix, Picture, Recursion, Theorem};

pub fn chase_position(chase: &Chase) -> String {
    let words = Words { rules: chase.rules };
    let ground = chase.background.map_or("nothing".into(), |piece| format!("a {piece}"));
    let mut text = format!("Black is to move. Each square holds {ground}, unless it is listed.\n");
    text.extend(chase.matrix.as_ref().map(|it| words.matrix(it)));
    text += "Over all that lie:\n";
    text += &words.picture(&chase.squares);
    text + &match (&chase.matrix, &chase.edges) {
        (None, _) => String::new(),
        (Some(_), Some(recursion)) => edges(recursion),
        (Some(_), None) => "The edges are any that give no node two parents.\n".into(),
    }
}

/// `None` if it has no bound.
pub fn chase_theorem(theorem: &Theorem) -> Option<String> {
    let text = chase_position(theorem.chase()) + "The position is legal.\n";
    let is_ranked = theorem.chase().edges.is_some();
    let (when, node) = match theorem.chase().rules.jumps() {
        None => ("Its", "ω·(1 + α)"),
        Some(_) => ("If α is a limit, its", "α"),
    };
    let upper = theorem.upper().map(|length| match length {
        Length::Finite(moves) => format!("Its value is at most {moves}.\n"),
        _ if !is_ranked => "It has a value if no infinite branch leaves node 0.\n".into(),
        Length::Below => format!("{when} value is less than {node}.\n"),
        Length::Beyond(moves) => format!("{when} value is at most {node} + {moves}.\n"),
    });
    let lower = theorem.lower().and_then(|length| match length {
        Length::Finite(moves) => Some(format!("Its value is at least {moves}, or it has none.\n")),
        Length::Below => None,
        _ if !is_ranked => Some("It has no value if an infinite branch leaves node 0.\n".into()),
        Length::Beyond(moves) => {
            Some(format!("{when} value is at least {node} + {moves}, or it has none.\n"))
        }
    });
    let bounds: String = lower.into_iter().chain(upper).collect();
    (!bounds.is_empty()).then(|| text + &bounds)
}

struct Words {
    rules: &'static crate::kernel::Rules,
}

impl Words {
    fn square(&self, square: Step) -> String {
        format!(
            "({})",
            Vec::from_iter(square.0[..self.rules.dimensions].iter().map(i64::to_string)).join(", ")
        )
    }

    fn picture(&self, picture: &Picture) -> String {
        let mut squares = BTreeMap::<Contents, Vec<String>>::new();
        BTreeMap::from_iter(picture)
            .into_iter()
            .for_each(|(at, held)| squares.entry(*held).or_default().push(self.square(*at)));
        let line = |(held, squares): (Contents, Vec<String>)| {
            let what =
                held.as_piece(self.rules.roles).map_or("nothing".into(), |piece| piece.to_string());
            format!("  {what} on {}\n", squares.join(", "))
        };
        squares.into_iter().map(line).collect()
    }

    fn matrix(&self, matrix: &Matrix) -> String {
        let [down, right] =
            [Direction::Down, Direction::Right].map(|it| self.square(matrix.step(it)));
        let kinds = ["i = j", "i < j and there is no edge from i to j", "there is such an edge"];
        let each = kinds.iter().zip(matrix.cells());
        let cells: String = each
            .map(|(kind, cell)| format!("If {kind}, it has:\n{}", self.picture(cell)))
            .collect();
        format!("For all 0 <= i <= j a cell lies at i·{down} + j·{right}.\n{cells}")
    }
}

fn edges(Recursion { root, given, edge, term, calls }: &Recursion) -> String {
    let own = (1..=root.len()).map(|number| format!("n{number}"));
    let names = Names((Var::FIRST_NAMED.0..).map(Var).zip(own.clone()).collect());
    let list = |forms: &[Linear]| Vec::from_iter(forms.iter().map(|it| it.show(&names))).join(", ");
    let call = |lower: String, at: usize| {
        format!(
            "make({lower}, {}) and make(β, {})",
            list(&calls[at].child),
            list(&calls[at].sibling)
        )
    };
    let given = Vec::from_iter(given.iter().map(|row| row.show(&names))).join(" and ");
    format!(
        "Take any ordinal α below ε₀. The edges are those of make(α, {}), whose numbers keep to {given}.\n\
         make(0, …) has none. For β > 0, make(β, {}) has one from {} to {}, and those of\n  \
         {}, if β is a successor;\n  {}, if β is a limit.\n",
        list(&Vec::from_iter(root.iter().cloned().map(Linear::from))),
        Vec::from_iter(own).join(", "),
        edge[0].show(&names),
        edge[1].show(&names),
        call("β - 1".into(), 0),
        call(format!("β[{}]", term.show(&names)), 1),
    )
}
