import Ich.Cells
import Ich.Table
/-! Statements and proofs, as in a proof file. -/

namespace Ich
variable [Army]

/-- `β` is the type of bounds: forms in a proof, and integers in what it means. -/
inductive Goal (β : Type)
  | atMost (bound : β)
  | atLeast (bound : β)
  | noValue
  | legal
  | illegal
  | notStalemated

@[simp] def Goal.map (f : β → γ) : Goal β → Goal γ
  | atMost bound => atMost (f bound)
  | atLeast bound => atLeast (f bound)
  | noValue => noValue
  | legal => legal
  | illegal => illegal
  | notStalemated => notStalemated

def Goal.isOnValues : Goal β → Bool
  | atMost _ | atLeast _ | noValue => true
  | _ => false

/-- That the goal holds of each board that fits the pattern, the families and the fight, for all parameters that
meet the guard. -/
structure Statement where
  parameters : Nat
  guard : Guard
  pattern : Pattern
  turn : Side
  goal : Goal Bound
  families : List Family := []
  fight : Option Fight := none

/-- A move that a proof names. -/
structure Play where
  role : Role
  step : Int × Int
  source : Point
  length : Form

/-- A case of a listing. -/
structure Listed (π : Type) where
  guard : Guard
  source : Point
  length : Form
  proof : π

/-- All the moves of one kind of piece by one step. `π` is the type of proofs. -/
structure Listing (π : Type) where
  role : Role
  step : Int × Int
  /-- Each is a form and a divisor. -/
  gaps : List (Form × Nat)
  cases : List (Listed π)

inductive Proof
  | cases (cases : List (Guard × Proof))
  | quotient (form : Form) (divisor : Nat) (next : Proof)
  | trivial
  | illegal (attack : Play)
  | weaken (goal : Goal Bound) (next : Proof)
  | limit (exponent : Nat) (next : Proof)
  | use (statement : Nat) (arguments : List Form)
  | move (play : Play) (legal next : Proof)
  | every (moves : List (Listing Proof))
  | loses (alive : Proof) (moves : List (Listing Proof))
  | stalemate (legal : Proof) (moves : List (Listing Proof))
  | check (next : Proof)
  | safe (attacks : List (Listing Proof))
  | focus (kind : CellKind) (anchor : Point) (states : List Proof)
  | fold (kind : CellKind) (anchor : Point) (state : Nat) (arguments : List Form) (next : Proof)
  | gather (kind : CellKind) (anchors : List Guard) (limits : List Form) (each : List Proof) (next : Proof)
  | blocked (gaps : List (Form × Nat))
  | enter (arena : Arena) (anchor : Point) (entries : List Entry) (next : Proof)
  | attack (outcomes : List (Proof × Proof))
  | inside (next : Proof)

structure ProofFile where
  statements : Array (Statement × Proof)
  /-- The places of the statements that the file is for. -/
  conclusions : List Nat

end Ich
