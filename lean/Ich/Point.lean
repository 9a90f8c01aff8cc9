import Ich.Chess
import Ich.Arith.Formula
/-! Squares that depend on variables. -/

namespace Ich
open Formula

def Square.plus (p d : Square) : Square := (p.1 + d.1, p.2 + d.2)
def Square.minus (p q : Square) : Square := (p.1 - q.1, p.2 - q.2)

/-- A square whose coordinates are forms. -/
structure Point where
  (x y : Form)

def Point.eval (ρ : Valuation) (p : Point) : Square := (p.x.eval ρ, p.y.eval ρ)

/-- The valuation at which a guard speaks of a square. -/
def Valuation.onSquare (ρ : Valuation) (q : Square) : Valuation
  | 0 => q.1
  | 1 => q.2
  | v => ρ v

@[inline] def Point.substitution (p : Point) : Substitution
  | 0 => some p.x
  | 1 => some p.y
  | _ => none

def Point.meets (p : Point) (guard : Guard) : Formula :=
  all (fun c => test c.relation (c.form.subst p.substitution)) guard

@[simp] theorem Point.holds_meets (ρ : Valuation) (p : Point) (guard) :
    (p.meets guard).Holds ρ ↔ guard.Holds (ρ.onSquare (p.eval ρ)) := by
  have : p.substitution.eval ρ = ρ.onSquare (p.eval ρ) := funext fun | 0 | 1 | _ + 2 => rfl
  simp [meets, Guard.Holds, this, -Relation.Holds]

namespace Point

/-- The square that a guard speaks of. -/
def anywhere : Point := ⟨.var 0, .var 1⟩

/-- The square that a variable and the next one name. -/
def named (v : Nat) : Point := ⟨.var v, .var (v + 1)⟩

def plus (p : Point) (d : Square) : Point := ⟨p.x.addConst d.1, p.y.addConst d.2⟩
def minus (p q : Point) : Point := ⟨p.x - q.x, p.y - q.y⟩
def equals (p q : Point) : Guard := [⟨.multiple 0, p.x - q.x⟩, ⟨.multiple 0, p.y - q.y⟩]

@[simp] theorem eval_anywhere (ρ : Valuation) (q) : anywhere.eval (ρ.onSquare q) = q := by
  simp [anywhere, eval, Valuation.onSquare]

@[simp] theorem eval_named (ρ v) : (named v).eval ρ = (ρ v, ρ (v + 1)) := by simp [named, eval]

@[simp] theorem eval_plus (ρ) (p : Point) (d) : (p.plus d).eval ρ = (p.eval ρ).plus d := by
  simp [plus, eval, Square.plus]

@[simp] theorem eval_minus (ρ) (p q : Point) : (p.minus q).eval ρ = (p.eval ρ).minus (q.eval ρ) := by
  simp [minus, eval, Square.minus]

@[simp] theorem holds_equals (ρ) (p q : Point) : (p.equals q).Holds ρ ↔ p.eval ρ = q.eval ρ := by
  simp [equals, eval, Int.sub_eq_zero]

def map (f : Form → Form) (p : Point) : Point := ⟨f p.x, f p.y⟩

/-- What a guard on the coordinates says of this square. -/
def putInto (p : Point) (guard : Guard) : Guard := guard.map (.map (.subst p.substitution))

@[simp] theorem holds_putInto (ρ : Valuation) (p : Point) (guard) :
    (p.putInto guard).Holds ρ ↔ guard.Holds (ρ.onSquare (p.eval ρ)) := by
  have : p.substitution.eval ρ = ρ.onSquare (p.eval ρ) := funext fun | 0 | 1 | _ + 2 => rfl
  exact Guard.holds_map (by simp [this]) guard

end Point

/-- Whether each variable is less than `next`. -/
def Guard.within (guard : Guard) (next : Nat) : Bool := guard.all (·.form.within 0 next)

theorem Guard.holds_within {guard : Guard} {next} {ρ τ : Valuation} (h : guard.within next)
    (same : ∀ v < next, τ v = ρ v) : guard.Holds τ ↔ guard.Holds ρ :=
  forall₂_congr fun c member => by
    rw [Constraint.Holds, Form.eval_within (List.all_eq_true.1 h c member) fun v _ => same v]
    rfl

end Ich
