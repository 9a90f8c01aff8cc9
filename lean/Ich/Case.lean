import Ich.Proof
/-! A point of a proof, and what the checker asks there about squares and moves. -/

namespace Ich
open Formula
variable [Army]

/-- Each board that fits the pattern, the families and the fight, for all values of the variables that meet the facts. -/
structure Case where
  /-- The first variable that does not exist yet. -/
  next : Nat
  facts : Facts
  pattern : Pattern
  /-- What the pattern would be with no `Focus`. The boards fit both. -/
  unfocused : Pattern
  families : List Family
  fight : Option Fight
  turn : Side
  /-- Whether a move has been made since the statement. -/
  moved : Bool

/-- That the variable `q` is `t` divided by `m`, rounded down. -/
def quotientGuard (q : Nat) (t : Form) (m : Nat) : Guard :=
  [⟨.nonneg, t.addTerm q (-m)⟩, ⟨.nonneg, ((t.scale (-1)).addTerm q m).addConst (m - 1)⟩]

/-- The parameters of a statement stand for these forms. -/
def argumentsFor (arguments : List Form) : Substitution := fun v =>
  if v < firstParameter then none else arguments[v - firstParameter]?

namespace Case

/-- Whether a form mentions only variables that exist, and no coordinate. -/
def knows (C : Case) (f : Form) : Bool := f.within firstParameter C.next

def knowsGuard (C : Case) (guard : Guard) : Bool := guard.all (C.knows ·.form)

def knowsMove (C : Case) (source : Point) (length : Form) : Bool :=
  C.knows source.x && C.knows source.y && C.knows length

def knowsGoal (C : Case) : Goal Bound → Bool
  | .atMost bound | .atLeast bound => bound.all C.knows
  | _ => true

def withVariables (C : Case) (count : Nat) : Case := { C with next := C.next + count }

def assume (C : Case) (guard : Guard) : Case := { C with facts := C.facts.assume guard }

/-- The same boards with the other side to move. -/
def passed (C : Case) : Case := { C with turn := C.turn.other }

/-- What is known of the cells of one kind, which may be nothing. -/
def family (C : Case) (kind : CellKind) : Family := (C.families.find? (·.kind == kind)).getD ⟨kind, [], []⟩

def withFamily (C : Case) (F : Family) : Case := { C with families := F :: C.families.filter (·.kind != F.kind) }

def withFight (C : Case) (fight : Option Fight) : Case := { C with fight }

/-- The boards after a move that changes only these squares. -/
def written (C : Case) (pattern unfocused : Pattern) (squares : List Point) : Case :=
  { C with
    pattern, unfocused, families := C.families.map (·.lose squares), fight := none, turn := C.turn.other, moved := true }

def played (C : Case) (g : Gait) (source : Point) (length : Form) : Case :=
  let target := source.along g length
  let play (pattern : Pattern) := (pattern.put source .empty).put target (.piece g.side g.role)
  C.written (play C.pattern) (play C.unfocused) [source, target]

/-- The boards after a move. A fight goes on if the move surely leaves its window alone. -/
def after (C : Case) (g : Gait) (source : Point) (length : Form) : Case :=
  (C.played g source length).withFight <|
    C.fight.filter fun f => C.facts.refute (f.contains source ⋎ f.contains (source.along g length))

/-- The boards that the attacker's move in a fight may lead to: those of each exit, and last those in which it goes on. -/
def outcomes (C : Case) (f : Fight) : List Case :=
  let after (w : Window) := C.written (f.layer w :: C.pattern) (f.layer w :: C.pattern) f.squares
  f.table.exits.map after ++
    [((after f.table.contents).assume [⟨.nonneg, f.clock.addConst (-1)⟩]).withFight (some { f with turn := C.turn.other })]

/-- Whether the square surely holds a cell with a property. -/
@[inline] def surely (C : Case) (p : Point) (property : Cell → Bool) : Bool :=
  C.facts.refute (C.pattern.may p (.of (!property ·)))

/-- Whether the move can be made on each board. A new variable names a square on the way. -/
def isSure (C : Case) (g : Gait) (attack : Bool) (source : Point) (length : Form) : Bool :=
  let j := Form.var C.next
  C.knowsMove source length &&
  C.surely source (· == .piece g.side g.role) &&
  C.facts.prove (g.hasLength length) &&
  C.surely (source.along g length) (g.ends attack) &&
  (!g.slides || C.facts.refute (lt (.const 0) j ⋏ lt j length ⋏ C.pattern.may (source.along g j) (.of (· != .empty))))

/-- The gait of a move, if the move is sure. -/
def sureGait (C : Case) (attack : Bool) (play : Play) : Option Gait :=
  ((C.turn.gaits attack).find? fun g => g.role == play.role && g.step == play.step).filter
    (C.isSure · attack play.source play.length)

/-- Whether the family holds of each board here. -/
def hasFamily (C : Case) (F : Family) : Bool :=
  let own := C.family F.kind
  C.facts.refute (F.anchors.has .anywhere ⋏ (own.anchors.has .anywhere).not) &&
  C.facts.refute (Bound.addMul (-1) own.budget F.budget).hasNegative

/-- Whether the fight holds of each board here. -/
def hasFight (C : Case) (f : Fight) : Bool :=
  (C.fight.map fun own => if own.turn = f.turn then own else own.passed).any fun own =>
    own.table == f.table && own.turn == f.turn &&
    C.facts.prove (ofGuard (own.anchor.equals f.anchor) ⋏ le own.clock f.clock)

/-- Whether each board here fits another pattern. The second try is for a square that is touched only in how it is written. -/
def fits (C : Case) (other : Pattern) : Bool :=
  let p := Point.named C.next
  let guards := (C.unfocused.touched other).map p.putInto
  C.facts.includes [C.pattern] other p guards || C.facts.includes [C.pattern, C.unfocused] other p guards

/-- Whether each board here is one that the statement speaks of, for these arguments. -/
def isInstance (C : Case) (S : Statement) (arguments : List Form) : Bool :=
  let put := Form.subst (argumentsFor arguments)
  S.turn == C.turn && arguments.length == S.parameters && arguments.all C.knows &&
  C.facts.prove (ofGuard (S.guard.map (.map put))) &&
  C.fits (S.pattern.map put) &&
  S.families.all (fun F => C.hasFamily (F.map put)) && S.fight.all fun f => C.hasFight (f.map put)

end Case
end Ich
