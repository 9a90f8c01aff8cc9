import Ich.Pattern
/-! Where one pattern allows more than another. -/

namespace Ich
open Formula

/-- A placement that both layers have in one place changes nothing, and one that only adds to `other` does no harm. -/
def Layer.differences : (own other : Layer) → List Placement
  | x :: own, y :: other =>
    if x = y then differences own other else x :: [y].filter (·.hides) ++ differences own other
  | own, other => own ++ other.filter (·.hides)

theorem Layer.mem_differences (own other : Layer) (it) :
    (it ∈ own → it ∈ other ∨ it ∈ differences own other) ∧
    (it ∈ other → it.hides → it ∈ own ∨ it ∈ differences own other) := by
  fun_induction differences own other <;> grind

namespace Pattern

/-- Placements of which one holds wherever `own` allows more than `other`. The layers are given from the bottom up. -/
def differences : (own other : List Layer) → List Placement
  | x :: own, y :: other => Layer.differences x y ++ differences own other
  | own, other => own.flatten ++ other.flatten.filter (·.hides)

theorem allows_append {ρ bit} {upper : Pattern} (lower) (h : ∀ it ∈ upper.flatten, ¬ it.guard.Holds ρ) :
    Allows ρ bit (upper ++ lower) ↔ Allows ρ bit lower := by
  induction upper with
  | nil => rfl
  | cons layer upper ih =>
    simp only [List.flatten_cons, List.forall_mem_append] at h
    simp only [List.cons_append, Allows, ih h.2]; grind

theorem allows_differences {ρ bit} {own other : List Layer} {a b : Pattern} (below : a.Allows ρ bit → b.Allows ρ bit)
    (h : ∀ it ∈ differences own other, ¬ it.guard.Holds ρ) :
    Allows ρ bit (own.reverse ++ a) → Allows ρ bit (other.reverse ++ b) := by
  fun_induction differences own other generalizing a b <;> rw [List.forall_mem_append] at h
  next x own y other ih =>
    simp only [List.reverse_cons, List.append_assoc, List.singleton_append]
    refine ih ?_ h.2
    have shared (it) := Layer.mem_differences x y it
    rintro (⟨it, member, gives, holds⟩ | ⟨allowed, shows⟩)
    · exact .inl ⟨it, ((shared it).1 member).resolve_right (h.1 it · holds), gives, holds⟩
    · exact .inr ⟨below allowed, fun it member hides holds =>
        ((shared it).2 member hides).elim (shows it · hides holds) (h.1 it · holds)⟩
  next own other _ =>
    rw [allows_append _ fun it member => h.1 it (by simpa using member)]
    exact fun allowed => allows_lower (below allowed) fun ⟨layer, above, it, member, hides, holds⟩ =>
      h.2 it (List.mem_filter.2 ⟨List.mem_flatten.2 ⟨layer, by simpa using above, member⟩, hides⟩) holds

/-- That the square may hold something in `pattern` that it may not hold in `other`. -/
def exceeds (pattern other : Pattern) (p : Point) : Formula :=
  any (fun c => pattern.may p (.only c) ⋏ (other.may p (.only c)).not) Cell.all

theorem holds_exceeds {pattern other : Pattern} {ρ : Valuation} {p : Point} {c : Cell}
    (allowed : pattern.Allows (ρ.onSquare (p.eval ρ)) c.bit) (banned : ¬ other.Allows (ρ.onSquare (p.eval ρ)) c.bit) :
    (pattern.exceeds other p).Holds ρ :=
  (holds_any ..).2 ⟨c, c.mem_all, by simp [holds_may, allowed, banned]⟩

/-- The same. If the two have one bottom layer, it is quicker to look only where they differ. -/
def strays (pattern other : Pattern) (p : Point) : Formula :=
  (if pattern.getLast? = other.getLast? then any (p.meets ·.guard) (differences pattern.reverse other.reverse) else tt) ⋏
  pattern.exceeds other p

theorem allows_of_not_strays {pattern other : Pattern} {ρ : Valuation} {p : Point} {c : Cell}
    (h : ¬ (pattern.strays other p).Holds ρ) (allowed : pattern.Allows (ρ.onSquare (p.eval ρ)) c.bit) :
    other.Allows (ρ.onSquare (p.eval ρ)) c.bit := by
  refine Classical.byContradiction fun banned => h ((holds_both ..).2 ⟨?_, holds_exceeds allowed banned⟩)
  split
  · refine Classical.byContradiction fun untouched => banned ?_
    have := allows_differences (bit := c.bit) (a := []) id (by simpa using untouched)
    simpa [allowed] using this
  · trivial

end Pattern
end Ich
