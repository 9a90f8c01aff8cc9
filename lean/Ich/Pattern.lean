import Ich.Point
/-! Patterns, which say what each square may hold. In their guards, variables 0 and 1 are the square. -/

namespace Ich
open Formula

/-- Its number in a proof file. The pieces of draughts have 6 and 7. -/
def Role.index : Role → Nat
  | .fairy n => 8 + n
  | role => role.ctorIdx

/-- The bit that stands for a cell in a set of contents. -/
def Cell.bit : Cell → Nat
  | .empty => 0
  | .void => 1
  | .piece side role => 2 + 2 * role.index + side.ctorIdx

def Side.all : List Side := [.white, .black]
def Role.all : List Role := [.pawn, .knight, .bishop, .rook, .queen, .king] ++ (List.finRange 22).map .fairy
def Cell.all : List Cell := .empty :: .void :: Role.all.flatMap fun role => Side.all.map (.piece · role)

theorem Cell.mem_all (c : Cell) : c ∈ all := by
  rcases c with _ | _ | ⟨side, role⟩
  · decide
  · decide
  · have : role ∈ Role.all := by cases role <;> simp [Role.all]
    cases side <;> simp [all, Side.all, this]

theorem Cell.bit_injective {c d : Cell} : c.bit = d.bit → c = d :=
  (by decide +kernel : ∀ c ∈ all, ∀ d ∈ all, c.bit = d.bit → c = d) c c.mem_all d d.mem_all

/-- A set of cells, as a sum of powers of two. -/
abbrev Contents := Nat

namespace Contents

def only (c : Cell) : Contents := 1 <<< c.bit

@[simp] theorem testBit_only (c i) : (only c).testBit i ↔ c.bit = i := by
  simp [only, Nat.one_shiftLeft, Nat.testBit_two_pow]

@[specialize] def suchThat (p : Cell → Bool) : List Cell → Contents
  | [] => 0
  | c :: cells => if p c then only c ||| suchThat p cells else suchThat p cells

/-- The cells with a property. -/
@[inline] def of (p : Cell → Bool) : Contents := suchThat p Cell.all

@[simp] theorem testBit_of_iff {p} {c : Cell} : (of p).testBit c.bit ↔ p c := by
  suffices ∀ cells, (suchThat p cells).testBit c.bit ↔ c ∈ cells ∧ p c by simp [of, this, c.mem_all]
  intro cells
  have (d : Cell) := @Cell.bit_injective d c
  fun_induction suchThat p cells <;> (try simp only [Nat.testBit_or, Bool.or_eq_true, testBit_only]) <;> grind

theorem testBit_of {p c} (h : p c = true) : (of p).testBit c.bit := testBit_of_iff.2 h

@[inline] def within (a b : Contents) : Bool := a &&& b == a

theorem testBit_of_within {a b : Contents} {i} (h : a.within b) (there : a.testBit i) : b.testBit i := by
  rw [← eq_of_beq h, Nat.testBit_and, Bool.and_eq_true] at there
  exact there.2

@[inline] def meets (a b : Contents) : Bool := a &&& b != 0

theorem meets_iff {a b : Contents} : a.meets b ↔ ∃ i, a.testBit i ∧ b.testBit i := by
  simp only [meets, bne_iff_ne, ← Bool.and_eq_true, ← Nat.testBit_and]
  exact ⟨Nat.exists_testBit_of_ne_zero, fun ⟨i, h⟩ zero => by simp [zero] at h⟩

end Contents

structure Placement where
  guard : Guard
  contents : Contents
  /-- Whether it hides the layers below. -/
  hides : Bool
  deriving DecidableEq

abbrev Layer := List Placement

/-- The top layer comes first. -/
abbrev Pattern := List Layer

namespace Pattern

/-- The square that `ρ` names may hold the cell with this bit. -/
def Allows (ρ : Valuation) (bit : Nat) : Pattern → Prop
  | [] => bit = Cell.empty.bit
  | layer :: below =>
    (∃ p ∈ layer, p.contents.testBit bit ∧ p.guard.Holds ρ) ∨
    Allows ρ bit below ∧ ∀ p ∈ layer, p.hides → ¬ p.guard.Holds ρ

def Fits (pattern : Pattern) (ρ : Valuation) (b : Board) : Prop := ∀ q, pattern.Allows (ρ.onSquare q) (b q).bit

/-- It is false only if no square may hold one of `wanted`. -/
def offers (pattern : Pattern) (wanted : Contents) : Bool :=
  wanted.testBit Cell.empty.bit || pattern.any (·.any (·.contents.meets wanted))

theorem offers_of_allows {ρ bit} {wanted : Contents} {pattern : Pattern} (h : pattern.Allows ρ bit)
    (there : wanted.testBit bit) : pattern.offers wanted := by
  simp only [offers, Bool.or_eq_true, List.any_eq_true, Contents.meets_iff]
  induction pattern <;> simp only [Allows] at h <;> grind

/-- That the square may hold one of `wanted`. -/
def may (p : Point) (wanted : Contents) : Pattern → Formula
  | [] => ofBool (wanted.testBit Cell.empty.bit)
  | layer :: below =>
    any (fun it => if it.contents.meets wanted then p.meets it.guard else ff) layer ⋎
    if !offers below wanted then ff else
    -- A placement that gives one of `wanted` has answered for its squares already.
    let shows := all (fun it => if it.hides && !it.contents.meets wanted then (p.meets it.guard).not else tt) layer
    if shows matches ff then ff else may p wanted below ⋏ shows

theorem holds_may (ρ : Valuation) (p : Point) (wanted : Contents) (pattern : Pattern) :
    (pattern.may p wanted).Holds ρ ↔ ∃ bit, wanted.testBit bit ∧ pattern.Allows (ρ.onSquare (p.eval ρ)) bit := by
  induction pattern with
  | nil => simp [may, Allows]
  | cons layer below ih =>
    have meets (it : Placement) := Contents.meets_iff (a := it.contents) (b := wanted)
    have shortcuts (shows : Formula) : (if !offers below wanted then ff
        else if shows matches ff then ff else may p wanted below ⋏ shows).Holds ρ ↔
          (may p wanted below).Holds ρ ∧ shows.Holds ρ := by
      split
      next none =>
        refine ⟨False.elim, fun h => ?_⟩
        obtain ⟨_, there, allowed⟩ := ih.1 h.1
        simp [offers_of_allows allowed there] at none
      · cases shows <;> simp
    rw [may, holds_either, shortcuts]
    clear shortcuts
    simp only [Allows, holds_any, holds_all, ih, apply_ite (Formula.Holds ρ), holds_not, Point.holds_meets, Formula.Holds]
    grind

theorem Fits.may {pattern : Pattern} {ρ b} (h : pattern.Fits ρ b) {p : Point} {wanted : Contents}
    (there : wanted.testBit (b (p.eval ρ)).bit) : (pattern.may p wanted).Holds ρ :=
  (holds_may ..).2 ⟨_, there, h _⟩

/-- With one square replaced. -/
def put (pattern : Pattern) (p : Point) (c : Cell) : Pattern :=
  [⟨[⟨.multiple 0, .var 0 - p.x⟩, ⟨.multiple 0, .var 1 - p.y⟩], .only c, true⟩] :: pattern

theorem Fits.put {pattern : Pattern} {ρ : Valuation} {b} (h : pattern.Fits ρ b) {p : Point} {square : Square}
    (fixed : ∀ q, p.eval (ρ.onSquare q) = square) (c) :
    (pattern.put p c).Fits ρ fun q => if q = square then c else b q := by
  intro q
  have there := fixed q
  have := h q
  obtain ⟨x, y⟩ := q
  subst there
  simp [Pattern.put, Allows, Point.eval, Int.sub_eq_zero, show ρ.onSquare (x, y) 0 = x from rfl,
    show ρ.onSquare (x, y) 1 = y from rfl]
  grind

def map (f : Form → Form) (pattern : Pattern) : Pattern :=
  List.map (List.map fun it => { it with guard := it.guard.map (.map f) }) pattern

theorem allows_map {ρ τ} {f : Form → Form} (h : ∀ g, (f g).eval τ = g.eval ρ) (bit) (pattern : Pattern) :
    (pattern.map f).Allows τ bit ↔ pattern.Allows ρ bit := by
  induction pattern with
  | nil => rfl
  | cons layer below ih =>
    simp only [map] at ih
    have := Guard.holds_map h
    simp only [map, List.map_cons, Allows, ih, List.forall_mem_map, this]
    simp [← and_assoc]
    grind

/-- Some placement hides the square that `ρ` names. -/
def Hides (pattern : Pattern) (ρ : Valuation) : Prop := ∃ layer ∈ pattern, ∃ it ∈ layer, it.hides ∧ it.guard.Holds ρ

theorem hides_map {ρ τ} {f : Form → Form} (h : ∀ g, (f g).eval τ = g.eval ρ) {pattern : Pattern} :
    (pattern.map f).Hides τ → pattern.Hides ρ := by
  rintro ⟨_, mapped, _, placed, hides, holds⟩
  obtain ⟨layer, above, rfl⟩ := List.mem_map.1 mapped
  obtain ⟨it, member, rfl⟩ := List.mem_map.1 placed
  exact ⟨layer, above, it, member, hides, (Guard.holds_map h _).1 holds⟩

theorem allows_upper {ρ bit} {upper lower : Pattern} (h : upper.Allows ρ bit) (ground : lower.Allows ρ Cell.empty.bit) :
    Allows ρ bit (upper ++ lower) := by
  induction upper with
  | nil => exact (show bit = _ from h) ▸ ground
  | cons layer upper ih => exact h.imp_right (And.imp_left ih)

theorem allows_lower {ρ bit} {upper lower : Pattern} (h : lower.Allows ρ bit) (shows : ¬ upper.Hides ρ) :
    Allows ρ bit (upper ++ lower) := by
  induction upper with
  | nil => exact h
  | cons layer upper ih =>
    exact .inr ⟨ih fun ⟨l, member, h⟩ => shows ⟨l, .tail _ member, h⟩,
      fun it member hides holds => shows ⟨layer, .head _, it, member, hides, holds⟩⟩

/-- Whether each variable is less than `next`. -/
def within (pattern : Pattern) (next : Nat) : Bool :=
  pattern.all fun layer => layer.all (·.guard.within next)

theorem allows_within {pattern : Pattern} {next bit} {ρ τ : Valuation} (h : pattern.within next)
    (same : ∀ v < next, τ v = ρ v) : pattern.Allows τ bit ↔ pattern.Allows ρ bit := by
  induction pattern with
  | nil => rfl
  | cons layer below ih =>
    rw [within, List.all_cons, Bool.and_eq_true] at h
    have (it) (member : it ∈ layer) : it.guard.Holds τ ↔ it.guard.Holds ρ :=
      Guard.holds_within (List.all_eq_true.1 h.1 it member) same
    simp only [Allows, ih h.2]; grind

end Pattern
end Ich
