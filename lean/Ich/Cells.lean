import Ich.Bound
import Ich.Inclusion
import Ich.Arith.Refute
/-! Cells: sets of squares that are each in one of several states. Here a `Cell` is what one square holds, so
the cells of a proof file are called `CellKind`. -/

namespace Ich
open Formula

/-- The variables before this one are the coordinates of a square. -/
def firstParameter : Nat := 3

/-- So many variables, from `next` on. -/
def variablesFrom (next count : Nat) : List Form := (List.range count).map fun i => .var (next + i)

/-- A form of a cell, at an offset from the anchor and for some arguments. -/
def Form.inCell (offset : Point) (arguments : List Form) : Form → Form :=
  Form.subst fun v => some ((offset.x :: offset.y :: .const 0 :: arguments).getD v (.const 0))

/-- Its squares are counted from an anchor. -/
abbrev Region := List Guard

/-- Guards of which one holds if the offset is in the region. -/
def Region.guards (region : Region) (offset : Point) : List Guard := region.map (List.map (.map (.inCell offset [])))

/-- One way for a cell to look. -/
structure State where
  parameters : Nat
  guard : Guard
  pattern : Pattern
  weight : Bound
  deriving DecidableEq

namespace State

def guardFor (s : State) (arguments : List Form) : Guard := s.guard.map (.map (.inCell ⟨.const 0, .const 0⟩ arguments))

def weightFor (s : State) (arguments : List Form) : Bound := s.weight.map (.inCell ⟨.const 0, .const 0⟩ arguments)

def patternAt (s : State) (anchor : Point) (arguments : List Form) : Pattern :=
  s.pattern.map (.inCell (Point.anywhere.minus anchor) arguments)

/-- Whether its weight has no negative coefficient, and it hides no square outside the region. -/
def isWellFormed (s : State) (region : Region) : Bool :=
  let arguments := variablesFrom firstParameter s.parameters
  let facts := Facts.assume {} (s.guardFor arguments)
  let hides (it : Placement) := if it.hides then ofGuard (it.guard.map (.map (.inCell .anywhere arguments))) else ff
  facts.refute (s.weightFor arguments).hasNegative &&
  facts.refute (any (any hides) s.pattern ⋏ (any ofGuard (region.guards .anywhere)).not)

end State

/-- It carries the result of its check, which is therefore made once. -/
structure CellKind where
  region : Region
  states : List State
  checked : states.all (·.isWellFormed region)
  deriving DecidableEq

/-- The number of coefficients that a weight may have. -/
def CellKind.width (kind : CellKind) : Nat := (kind.states.map (·.weight.length)).max?.getD 0

/-- A set of squares. The first guard that a square meets says whether it is in. -/
abbrev Anchors := List (Guard × Bool)

def Anchors.has (p : Point) : Anchors → Formula
  | [] => ff
  | (guard, true) :: rest => p.meets guard ⋎ has p rest
  | (guard, false) :: rest => (p.meets guard).not ⋏ has p rest

/-- That the board is in some state at each anchor, and that these states weigh at most the budget together. -/
structure Family where
  kind : CellKind
  anchors : Anchors
  budget : Bound

namespace Family

/-- What is still known once these squares have changed. -/
def lose (F : Family) (squares : List Point) : Family :=
  { F with anchors := (squares.flatMap fun p => F.kind.region.guards (p.minus .anywhere)).map (·, false) ++ F.anchors }

def insert (F : Family) (anchor : Point) (weight : Bound) : Family :=
  { F with anchors := (Point.anywhere.equals anchor, true) :: F.anchors, budget := .addMul 1 weight F.budget }

def remove (F : Family) (anchor : Point) (weight : Bound) : Family :=
  { F with anchors := (Point.anywhere.equals anchor, false) :: F.anchors, budget := .addMul (-1) weight F.budget }

def map (f : Form → Form) (F : Family) : Family :=
  { F with anchors := List.map (fun it => (it.1.map (.map f), it.2)) F.anchors, budget := List.map f F.budget }

end Family
end Ich
