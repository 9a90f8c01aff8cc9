import Ich.Arith.Formula
/-! Conjunctions of constraints, in which each equation and congruence is solved as it comes. -/

namespace Ich
open Formula

/-- Forms that are all at least 0. No two are parallel. -/
abbrev Rows := List Form

namespace Rows

def Hold (ρ : Valuation) (rows : Rows) : Prop := ∀ r ∈ rows, 0 ≤ r.eval ρ

/-- The lower bound on `f` that a parallel row gives. -/
def floor (f : Form) : Rows → Option Int
  | [] => none
  | r :: rows => if f.parallel r then some (f.constant - r.constant) else floor f rows

/-- The upper bound on `f` that an opposite row gives. -/
def ceiling (f : Form) : Rows → Option Int
  | [] => none
  | r :: rows => if f.opposite r then some (f.constant + r.constant) else ceiling f rows

theorem floor_le {ρ f} {rows : Rows} (h : rows.Hold ρ) : ∀ n, rows.floor f = some n → n ≤ f.eval ρ := by
  have := fun r p => Form.eval_parallel (f := f) (g := r) p ρ
  fun_induction floor f rows <;> simp_all [Hold] <;> grind

theorem le_ceiling {ρ f} {rows : Rows} (h : rows.Hold ρ) : ∀ n, rows.ceiling f = some n → f.eval ρ ≤ n := by
  have := fun r p => Form.eval_opposite (f := f) (g := r) p ρ
  fun_induction ceiling f rows <;> simp_all [Hold] <;> grind

/-- What is left of an atom, given the bounds on its form. -/
def prune (rows : Rows) (r : Relation) (f : Form) : Formula :=
  let low := (rows.floor f).getD (-1)
  let high := (rows.ceiling f).getD 1
  match r with
  | .nonneg => if high < 0 then ff else if 0 ≤ low then tt else if high = 0 then atom (.multiple 0) f else atom r f
  | .multiple 0 => if high < 0 ∨ 0 < low then ff else atom r f
  | .notMultiple 0 =>
    if high < 0 ∨ 0 < low then tt
    else if low = 0 then lt (.const 0) f
    else if high = 0 then lt f (.const 0)
    else atom r f
  | _ => atom r f

theorem holds_prune {ρ r f} {rows : Rows} (h : rows.Hold ρ) (holds : r.Holds (f.eval ρ)) :
    (rows.prune r f).Holds ρ := by
  have low : 0 ≤ (rows.floor f).getD (-1) → (rows.floor f).getD (-1) ≤ f.eval ρ := by
    have := floor_le (f := f) h; cases e : rows.floor f <;> simp_all
  have high : (rows.ceiling f).getD 1 ≤ 0 → f.eval ρ ≤ (rows.ceiling f).getD 1 := by
    have := le_ceiling (f := f) h; cases e : rows.ceiling f <;> simp_all
  simp only [prune]
  generalize (rows.floor f).getD (-1) = a at low
  generalize (rows.ceiling f).getD 1 = b at high
  (repeat' split) <;> first | exact holds | (simp at holds ⊢ <;> omega)

def simplify (rows : Rows) (r : Relation) (f : Form) : Formula := (lowest r f).bind rows.prune

theorem holds_simplify {ρ r f} {rows : Rows} (h : rows.Hold ρ) (holds : r.Holds (f.eval ρ)) :
    (rows.simplify r f).Holds ρ :=
  holds_bind (fun _ _ => holds_prune h) (holds_lowest holds)

end Rows

/-- The variable with the least coefficient, and that coefficient. Of equals it is the newest. -/
def Form.pivot : Form → Nat × Int
  | .const _ => (0, 0)
  | .term v a rest => let (w, b) := rest.pivot; if b = 0 ∨ a.natAbs < b.natAbs then (v, a) else (w, b)

/-- An inverse of `a` modulo `m`, if there is one, by Euclid's algorithm. -/
def inverse (a : Int) (m : Nat) : Int := a.sign * go m a.natAbs 0 1 where
  go (r s : Nat) (u v : Int) : Int := if s = 0 then u else go s (r % s) v (u - r / s * v)
  termination_by s
  decreasing_by exact Nat.mod_lt _ (by omega)

/-- A change of one variable, towards solving m ∣ f. If the coefficient of the pivot x is invertible,
the constraint is x ≡ t, and m·x + t replaces x. If not, a step of Euclid's shrinks the other coefficients. -/
def changeOfVariable (m : Nat) (f : Form) : Nat × Form :=
  let (x, a) := f.pivot
  let t := (Form.addMul (-inverse a m) f (.var x)).reduce m
  if t.coefficient x = 0 then (x, t.addTerm x m)
  else
    let t := (f.divide a).scale (-1)
    (x, t.addTerm x (1 - t.coefficient x))

/-- No solution is lost. -/
theorem changeOfVariable_onto {ρ : Valuation} {m : Nat} {f x g} (h : (m : Int) ∣ f.eval ρ)
    (e : changeOfVariable m f = (x, g)) : ∃ n, g.eval (ρ.set x n) = ρ x := by
  unfold changeOfVariable at e
  generalize f.pivot = pivot at e
  obtain ⟨y, a⟩ := pivot
  simp only at e
  split at e <;> obtain ⟨rfl, rfl⟩ := Prod.mk.inj e
  next free =>
    obtain ⟨k, hk⟩ := h
    obtain ⟨q, hq⟩ := (Form.addMul (-inverse a m) f (.var y)).eval_reduce ρ m
    refine ⟨inverse a m * k - q, ?_⟩
    rw [Form.eval_addTerm, Form.eval_set, free, hq]
    simp [Valuation.set, hk]; grind
  · generalize (f.divide a).scale (-1) = t
    refine ⟨ρ y - t.eval ρ + t.coefficient y * ρ y, ?_⟩
    rw [Form.eval_addTerm, Form.eval_set]
    simp [Valuation.set]; grind

/-- Inequalities in new variables, and the old variables as forms in the new. -/
structure System where
  solved : List (Nat × Form) := []
  rows : Rows := []

namespace System

@[inline] def substitution (S : System) : Substitution := fun v => S.solved.lookup v

/-- The new values `τ` meet the rows, and stand for the old values `ρ`. -/
def Solves (S : System) (τ ρ : Valuation) : Prop := S.substitution.eval τ = ρ ∧ S.rows.Hold τ

theorem solves_rows {ρ} {rows : Rows} (h : rows.Hold ρ) : Solves { rows } ρ ρ := ⟨rfl, h⟩

/-- A form in the old variables, written in the new. -/
def rewrite (S : System) (f : Form) : Form := if S.solved.isEmpty then f else f.subst S.substitution

theorem eval_rewrite {S : System} {τ ρ} (h : S.Solves τ ρ) (f) : (S.rewrite f).eval τ = f.eval ρ := by
  obtain ⟨rfl, -⟩ := h
  obtain ⟨_ | _, rows⟩ := S
  · rfl
  · simp [rewrite]

/-- Puts `g` for `x`, and drops the rows that mention `x`. -/
def replace (S : System) (x : Nat) (g : Form) : System where
  solved := S.solved.map (fun (v, f) => (v, f.replace x g)) ++ [(x, g)]
  rows := S.rows.filter (·.coefficient x == 0)

theorem solves_replace {S : System} {τ : Valuation} {ρ x g} (h : S.Solves (τ.set x (g.eval τ)) ρ) :
    (S.replace x g).Solves τ ρ := by
  obtain ⟨rfl, rows⟩ := h
  refine ⟨funext fun v => ?_, fun r member => ?_⟩
  · simp only [replace, substitution, Substitution.eval]
    induction S.solved with
    | nil => by_cases v = x <;> simp [List.lookup_cons, Valuation.set, beq_false_of_ne, *]
    | cons entry rest ih =>
      obtain ⟨w, f⟩ := entry
      simp only [List.map_cons, List.cons_append, List.lookup_cons]
      cases v == w
      · exact ih
      · simp
  · have ⟨member, free⟩ := List.mem_filter.1 member
    simpa [Form.eval_set, eq_of_beq free] using rows r member

/-- Adds constraints in the new variables, but for those that say "is not". It gives `none` if they
plainly have no solution. -/
def addWith : (fuel : Nat) → System → Guard → Option System
  | 0, S, _ | _, S, [] => some S
  | fuel + 1, S, c :: todo =>
    match S.rows.simplify c.relation c.form with
    | ff => none
    | atom .nonneg f => addWith fuel { S with rows := f :: S.rows.filter (!f.parallel ·) } todo
    | atom (.multiple m) f =>
      let (x, g) := changeOfVariable m f
      let changed := (S.rows.filter (·.coefficient x != 0)).map (⟨.nonneg, ·⟩)
      addWith fuel (S.replace x g) ((⟨.multiple m, f⟩ :: (todo ++ changed)).map (.map (·.replace x g)))
    | _ => addWith fuel S todo

theorem solves_addWith {fuel} {S : System} {τ ρ} {todo : Guard} (h : S.Solves τ ρ) (holds : todo.Holds τ) :
    ∃ S' τ', addWith fuel S todo = some S' ∧ S'.Solves τ' ρ := by
  induction fuel generalizing S τ todo with
  | zero => exact ⟨S, τ, by simp [addWith], h⟩
  | succ fuel ih =>
    obtain _ | ⟨c, todo⟩ := todo
    · exact ⟨S, τ, by simp [addWith], h⟩
    obtain ⟨first, others⟩ := (Guard.holds_cons ..).1 holds
    have simple := Rows.holds_simplify h.2 first
    rw [addWith]
    split
    next e => simp [e] at simple
    next f e =>
      rw [e] at simple
      exact ih ⟨h.1, List.forall_mem_cons.2 ⟨simple, fun r m => h.2 r (List.mem_filter.1 m).1⟩⟩ others
    next m f e =>
      rw [e] at simple
      split
      next x g change =>
      obtain ⟨n, onto⟩ := changeOfVariable_onto simple change
      have back : (τ.set x n).set x (g.eval (τ.set x n)) = τ := by
        rw [onto]; funext v; simp only [Valuation.set]; grind
      refine ih (τ := τ.set x n) (solves_replace (by rwa [back])) ?_
      rw [Guard.holds_map (ρ := τ) (by simp [back]), Guard.holds_cons, Guard.holds_append]
      exact ⟨simple, others, List.forall_mem_map.2 fun r m => h.2 r (List.mem_filter.1 m).1⟩
    · exact ih h others

/-- Each loop of the refuter ends by itself. Fuel only spares the proof of that. -/
def fuel : Nat := 1000000

def add (S : System) (guard : Guard) : Option System := addWith fuel S guard

theorem solves_add {S : System} {τ ρ} {guard : Guard} (h : S.Solves τ ρ) (holds : guard.Holds τ) :
    ∃ S' τ', S.add guard = some S' ∧ S'.Solves τ' ρ := solves_addWith h holds

end System
end Ich
