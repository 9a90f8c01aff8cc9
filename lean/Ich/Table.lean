import Ich.Gait
import Ich.Pattern
import Ich.Arith.System
/-! Tables: fights in a finite window, which are checked square by square and with no arithmetic. -/

namespace Ich
open Formula
variable [Army]

/-- What each square of a window may hold. -/
abbrev Window := Array Contents

namespace Window

@[inline] def get (w : Window) (i : Nat) : Contents := w.getD i 0

def withinBelow (w other : @& Window) : (n : Nat) → Bool
  | 0 => true
  | n + 1 => (w.get n).within (other.get n) && withinBelow w other n

@[inline] def within (w other : Window) : Bool := withinBelow w other w.size

def after (w : Window) (source target : Nat) (piece : Contents) : Window :=
  (w.setIfInBounds source (.only .empty)).setIfInBounds target piece

end Window

structure Table where
  attacker : Side
  /-- Counted from the anchor. -/
  squares : List Square
  exits : List Window
  /-- What the squares may hold while the fight goes on. -/
  contents : Window
  deriving DecidableEq

/-- A gait in a window. -/
structure Stride where
  slides : Bool
  piece : Contents
  landing : Contents
  /-- Where one step leads from each square. -/
  next : Array (Option Nat)

def Table.stride (T : Table) (g : Gait) : Stride where
  slides := g.slides
  piece := .only (.piece g.side g.role)
  landing := .of (g.ends false)
  next := (T.squares.map fun p => T.squares.idxOf? (g.along p 1)).toArray

namespace Stride

/-- Whether a piece on `i` can surely go to the target. -/
def isSure (s : Stride) (w : Window) (target : Nat) : (fuel i : Nat) → Bool
  | 0, _ => false
  | fuel + 1, i =>
    match s.next.getD i none with
    | none => false
    | some j =>
      if j = target then (w.get j).within s.landing
      else s.slides && (w.get j).within (.only .empty) && isSure s w target fuel j

/-- The squares that a piece on `i` may go to. Fuel only spares the proof that a ray ends. -/
def targets (s : Stride) (w : Window) : (fuel i : Nat) → List Nat
  | 0, _ => List.range s.next.size
  | fuel + 1, i =>
    match s.next.getD i none with
    | none => []
    | some j =>
      let further := if s.slides && (w.get j).meets (.only .empty) then targets s w fuel j else []
      if (w.get j).meets s.landing then j :: further else further

end Stride

/-- A board with the attacker to move, his move, and the earlier entries that the replies lead to. -/
structure Entry where
  board : Window
  source : Nat
  target : Nat
  next : List Nat

/-- A table with the moves of its two sides, which are therefore worked out once. -/
structure Arena where
  table : Table
  distinct : table.squares.Nodup
  attacks : List Stride := (table.attacker.gaits false).map table.stride
  replies : List Stride := (table.attacker.other.gaits false).map table.stride
  defenders : Contents := .of fun | .piece side _ => side == table.attacker.other | _ => false
  attacks_eq : attacks = (table.attacker.gaits false).map table.stride := by rfl
  replies_eq : replies = (table.attacker.other.gaits false).map table.stride := by rfl
  defenders_has : ∀ role, defenders.testBit (Cell.piece table.attacker.other role).bit := by simp

/-- The greatest of `least` and the values, if each item has one. -/
@[specialize] def greatest (value : α → Option Nat) (least : Nat) : List α → Option Nat
  | [] => some least
  | a :: rest => (value a).bind fun n => greatest value (max least n) rest

/-- Boards with the attacker to move, each with the clock in which it wins. -/
abbrev Won := Window × Nat

namespace Arena

/-- The possible moves of the defender's: their two squares, and the piece. -/
def defences (A : Arena) (w : Window) : List (Nat × Nat × Contents) :=
  let sources := (List.range w.size).filter fun i => (w.get i).meets A.defenders
  A.replies.flatMap fun s => (sources.filter fun i => (w.get i).meets s.piece).flatMap fun i =>
    (s.targets w System.fuel i).map (i, ·, s.piece)

/-- The greatest clock of the boards that a pass and each reply lead to. -/
def answer (A : Arena) (known : List Won) (w : Window) : Option Nat :=
  let clock : Nat × Nat × Contents → Option Nat := fun (i, j, piece) =>
    let after := w.after i j piece
    -- Most boards fail at the squares of the move.
    (known.find? fun it => (it.1.get j).meets piece && (it.1.get i).meets (.only .empty) && after.within it.1).map (·.2)
  (known.find? (w.within ·.1)).bind fun it => greatest clock it.2 (A.defences w)

def clock (A : Arena) (earlier : Array Won) (e : Entry) : Option Nat :=
  if A.table.squares.length ≤ e.source then none else
  -- No board fits such an entry, so it does not matter which piece moves.
  if e.board.get e.source = 0 then some 0 else
  (A.attacks.find? fun s => (e.board.get e.source).within s.piece && s.isSure e.board e.target System.fuel e.source).bind
    fun s =>
      let after := e.board.after e.source e.target s.piece
      if A.table.exits.any after.within then some 0
      else if after.within A.table.contents then (A.answer (e.next.filterMap (earlier[·]?)) after).map (· + 1)
      else none

/-- The last board and its clock, if all the entries are right. -/
def solve (A : Arena) (earlier : Array Won) : List Entry → Option Won
  | [] => earlier.back?
  | e :: rest => (A.clock earlier e).bind fun t => A.solve (earlier.push (e.board, t)) rest

end Arena

/-- That the window at an anchor wins in `clock`, with `turn` to move. -/
structure Fight where
  table : Table
  anchor : Point
  turn : Side
  clock : Form

namespace Fight

def squares (f : Fight) : List Point := f.table.squares.map f.anchor.plus

def contains (f : Fight) (p : Point) : Formula :=
  let offset := p.minus f.anchor
  any (fun d => eq offset.x (.const d.1) ⋏ eq offset.y (.const d.2)) f.table.squares

/-- What follows from it with the attacker to move. -/
def passed (f : Fight) : Fight :=
  if f.turn = f.table.attacker then f else { f with turn := f.table.attacker, clock := f.clock.addConst (-1) }

/-- A layer that puts a board in the window. -/
def layer (f : Fight) (w : Window) : Layer :=
  f.table.squares.zipIdx.map fun (d, i) => ⟨Point.anywhere.equals (f.anchor.plus d), w.get i, true⟩

def map (g : Form → Form) (f : Fight) : Fight := { f with anchor := f.anchor.map g, clock := g f.clock }

end Fight
end Ich
