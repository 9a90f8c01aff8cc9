//! The tree of a file. Comments are not in it, apart from documentation: see [`super::token`].

use crate::arith::Int;
use crate::board::{Fairy, Piece, Side};
use crate::source::Span;

/// A name, or quoted text, and where it is written.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

impl Item {
    pub fn name(&self) -> Option<&Word> {
        match &self.kind {
            ItemKind::Let(name, _) | ItemKind::Piece(name, _) => Some(name),
            ItemKind::Definition(definition) => Some(&definition.name),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub enum ItemKind {
    /// `use module::{names}`. `names` is `None` for `*`; `is_path` is whether the module is in quotes.
    Use {
        module: Word,
        is_path: bool,
        names: Option<Vec<Word>>,
    },
    Game(Word),
    Let(Word, Expr),
    Piece(Word, Box<Fairy>),
    Definition(Definition),
    /// `lemma name for gadgets`, where the named lemma takes gadgets.
    LemmaFor(Word, Vec<Expr>),
    Claim(Claim),
    Expect(Expect),
}

/// A piece as it is written. The elaborator knows which game is meant.
#[derive(Debug)]
pub enum PieceName {
    /// The first piece of any game that has the name.
    BuiltIn(Piece),
    Fairy(Side, Box<Word>),
}

impl PieceName {
    pub fn side(&self) -> Option<Side> {
        match self {
            Self::BuiltIn(piece) => piece.side(),
            Self::Fairy(side, _) => Some(*side),
        }
    }
}

/// A statement that asks for a special rule.
#[derive(Debug)]
pub enum SpecialRule {
    /// The ranks, and the choices if they are listed.
    Promotes(Side, Vec<Expr>, Vec<PieceName>),
    Wins(Side, Vec<Word>),
    SeveralKings(Side),
    Unmoved(Vec<Expr>),
    EnPassant(Expr),
    /// The limit, and the count so far.
    MoveRule(Int, Int),
}

/// Anything with a name, parameters and a body.
#[derive(Debug)]
pub struct Definition {
    pub kind: DefinitionKind,
    pub name: Word,
    /// The `///` comments before it.
    pub doc: String,
    pub parameters: Vec<Parameter>,
    /// The conditions after `where`, or after the `=` of a named condition, whose body is empty.
    pub conditions: Vec<Expr>,
    pub within: Option<Within>,
    pub body: Block,
}

impl Definition {
    /// Whether it places pieces, rather than moving them.
    pub fn places_pieces(&self) -> bool {
        matches!(self.kind, DefinitionKind::Gadget | DefinitionKind::Position)
    }

    /// Whether its parameters, and the names at the top of its body, are members.
    pub fn has_members(&self) -> bool {
        self.places_pieces() || matches!(self.kind, DefinitionKind::Lemma(..))
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.kind, DefinitionKind::Condition)
    }

    /// The parameters that are said to be gadgets.
    pub fn gadget_parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|it| it.kind == ParameterKind::Gadget)
    }
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Word,
    pub kind: ParameterKind,
}

/// What follows the colon of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// It takes any argument. Left open, it is a number.
    Unstated,
    Square,
    Gadget,
}

/// The region that a recursive gadget stays in.
#[derive(Debug)]
pub struct Within {
    /// No names, or those of the least and the greatest rank that are asked about.
    pub ranks: Vec<Word>,
    pub block: Block,
}

#[derive(Debug)]
pub enum DefinitionKind {
    Gadget,
    Position,
    Line,
    Delay,
    Threat {
        defence: Option<Block>,
    },
    Lemma(Assertion, Span),
    Condition,
    States,
    /// With its weight.
    State(Option<Expr>),
    Table,
}

impl DefinitionKind {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Gadget => "gadget",
            Self::Position => "position",
            Self::Line => "line",
            Self::Delay => "delay",
            Self::Threat { .. } => "threat",
            Self::Lemma(..) => "lemma",
            Self::Condition => "condition",
            Self::States => "set of states",
            Self::State(_) => "state",
            Self::Table => "table",
        }
    }
}

/// What a lemma says.
#[derive(Debug)]
pub enum Assertion {
    Value(Relation, Expr),
    NoValue,
    /// The region is a block of [`StatementKind::Region`]; a bare list is read as a block of one.
    Locks(Block),
    Confines(PieceName, Block),
    /// The piece, where it starts, and where it cannot get.
    Seals(PieceName, [Block; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Exactly,
    AtMost,
    AtLeast,
    Delays,
    /// `encodes trees`
    Encodes,
}

#[derive(Debug)]
pub struct Claim {
    pub subject: Expr,
    pub conditions: Vec<Expr>,
    pub relation: Relation,
    /// `None` for [`Relation::Encodes`].
    pub ordinal: Option<Expr>,
    pub line: Option<Block>,
}

/// What `ich test` should find of the claim, lemma or position above.
#[derive(Debug)]
pub enum Expect {
    Verdict(Word, Option<Word>),
    Value(Expr),
    Open(Int),
    Digest(Word),
}

#[derive(Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Let(Word, Expr),
    Var(Word, Expr),
    For(Box<Loop>),
    /// Each condition with its block, and the block of a last `else`.
    If(Vec<(Expr, Block)>, Option<Block>),
    Definition(Box<Definition>),

    Turn(Side),
    Game(Word),
    Place(Box<PlaceStatement>),
    Clear(Vec<Expr>),
    /// The word is what stands between the triple quotes.
    Diagram(Option<Expr>, Word),
    Arrow(Expr, Expr),
    Highlight(Vec<Expr>),
    Region(Vec<Expr>),
    PlaceAny(Box<AnyStatement>),
    Over(Block),
    Also(Block),
    Exit(Block),
    Background(PieceName),
    Special(Box<SpecialRule>),
    /// The cells for a node, for no edge and for an edge, and the steps to the next row and column.
    Matrix(Box<([Expr; 3], [Expr; 2])>),
    Edge(Expr, Expr),

    Move(Box<MoveStatement>),
    Choose(Side, Vec<Choice>),
    Assign(Expr, Expr),
    Call(Expr),
    With(Expr, Block),
    Together(Block),
    /// `white moves`, in a delay.
    FreeMove,
    /// The reason for every later move of one side in this block.
    AssumeSide(Side, Word),
    AssumeValue(Expr),
    AssumeNoValue,
    Pass(Side),
    Mate,
}

#[derive(Debug)]
pub struct Loop {
    pub variable: Word,
    /// A range, a list, or the first value if `down_to` is given.
    pub over: Expr,
    pub down_to: Option<Expr>,
    pub body: Block,
}

#[derive(Debug)]
pub struct PlaceStatement {
    pub what: Placed,
    pub symmetries: Vec<Symmetry>,
    pub at: Vec<Expr>,
    /// `as name[indices]`.
    pub label: Option<(Word, Vec<Expr>)>,
}

/// `place any`, for cells or a table.
#[derive(Debug)]
pub struct AnyStatement {
    pub what: Expr,
    pub at: Vec<Expr>,
    pub within: Option<Expr>,
}

#[derive(Debug)]
pub enum Placed {
    /// One content, or several for a loose square. `None` is `empty`.
    Contents(Vec<Option<PieceName>>),
    Gadget(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Mirrored,
    Flipped,
    Transposed,
    Swapped,
}

/// One or more moves of one piece. The marks belong to the last.
#[derive(Debug)]
pub struct MoveStatement {
    pub piece: PieceName,
    pub from: Expr,
    pub legs: Vec<Leg>,
    /// Whether `forever` follows.
    pub endless: bool,
    pub marks: Vec<(Mark, Span)>,
}

#[derive(Debug)]
pub struct Leg {
    pub takes: bool,
    pub to: Expr,
}

#[derive(Debug)]
pub enum Mark {
    Check,
    Forced,
    ForcedBy(Expr),
    Assume(Word),
    Otherwise(Option<Expr>, Block),
}

#[derive(Debug)]
pub struct Choice {
    pub fresh: bool,
    pub variable: Word,
    /// After `in`.
    pub range: Option<Expr>,
    /// Such as `n >= 1`, and what follows `where`.
    pub conditions: Vec<Expr>,
    pub pool: Option<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// The expressions directly inside this one, in the order written.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Name(_) => Vec::new(),
            ExprKind::Hyphenated(_, inner)
            | ExprKind::Negate(inner)
            | ExprKind::Not(inner)
            | ExprKind::Member(inner, _) => vec![inner],
            ExprKind::Tuple(parts) | ExprKind::List(parts) => parts.iter().collect(),
            ExprKind::Range { from, to, .. } => from.iter().chain(to).map(Box::as_ref).collect(),
            ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Call(head, parts) | ExprKind::Index(head, parts) => {
                [head.as_ref()].into_iter().chain(parts).collect()
            }
        }
    }
}

#[derive(Debug)]
pub enum ExprKind {
    Number(Int),
    Name(String),
    /// An argument such as `a-b`: the gadget or line of that name if there is one, or else a subtraction.
    Hyphenated(String, Box<Expr>),
    /// Round brackets: a square, or with one entry a group.
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Range {
        from: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
        inclusive: bool,
    },
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Vec<Expr>),
    Member(Box<Expr>, Box<Word>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// A product with no sign, as in `2n`.
    Touch,
    Divide,
    Remainder,
    Power,
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}
