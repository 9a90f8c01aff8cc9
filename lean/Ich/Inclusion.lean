import Ich.Pattern
import Ich.Arith.Refute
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

/-- The guards outside which `own` allows no more than `other`. With no common bottom layer, they would be too many. -/
def touched (own other : Pattern) : List Guard :=
  if own.getLast? = other.getLast? then ((differences own.reverse other.reverse).map (·.guard)).eraseDups else [[]]

theorem exists_touched {own other : Pattern} {ρ bit} (allowed : own.Allows ρ bit) (banned : ¬ other.Allows ρ bit) :
    ∃ guard ∈ own.touched other, guard.Holds ρ := by
  unfold touched
  split
  · refine Classical.byContradiction fun untouched => banned ?_
    have := allows_differences (ρ := ρ) (bit := bit) (a := []) (own := own.reverse) (other := other.reverse) id
      fun it member holds => untouched ⟨_, List.mem_eraseDups.2 (List.mem_map_of_mem member), holds⟩
    simpa [allowed] using this
  · simp

/-- It allows the same on the square, but has no placement that plainly misses it, and no layer that is plainly hidden there. -/
def near (B : Branch) (p : Point) : Pattern → Pattern
  | [] => []
  | layer :: below =>
    let kept := layer.filter fun it => !it.guard.any fun c => B.denies c.relation (c.form.subst p.substitution)
    kept :: if kept.any fun it => it.hides && B.excludes (p.meets it.guard).not then [] else near B p below

theorem allows_near {B : Branch} {ρ : Valuation} (h : B.Holds ρ) (p : Point) (bit) (pattern : Pattern) :
    (pattern.near B p).Allows (ρ.onSquare (p.eval ρ)) bit ↔ pattern.Allows (ρ.onSquare (p.eval ρ)) bit := by
  induction pattern with
  | nil => rfl
  | cons layer below ih =>
    simp only [near]
    generalize built : layer.filter _ = kept
    have same (it : Placement) (holds : it.guard.Holds (ρ.onSquare (p.eval ρ))) : it ∈ kept ↔ it ∈ layer := by
      have := List.forall_mem_map.1 ((p.holds_putInto ρ _).2 holds)
      rw [← built, List.mem_filter, and_iff_left]
      simpa [Constraint.map] using fun c member => h.denies (this c member)
    clear built
    split
    next hidden =>
      obtain ⟨it, member, hides⟩ := List.any_eq_true.1 hidden
      rw [Bool.and_eq_true] at hides
      have holds : it.guard.Holds (ρ.onSquare (p.eval ρ)) := Classical.byContradiction fun misses => by
        simp [h.excludes (F := (p.meets it.guard).not) (by simpa)] at hides
      have hides := hides.1
      clear hidden ih
      simp only [Allows]; grind
    next shows => clear shows; simp only [Allows, ih]; grind

/-- That the square may hold something in each of `own` that it may not hold in `other`. -/
def exceeds (own : List Pattern) (other : Pattern) (p : Point) : Formula :=
  any (fun c => all (may p (.only c)) own ⋏ (other.may p (.only c)).not) Cell.all

theorem holds_exceeds {own : List Pattern} {other : Pattern} {ρ : Valuation} {p : Point} {c : Cell}
    (allowed : ∀ it ∈ own, it.Allows (ρ.onSquare (p.eval ρ)) c.bit) (banned : ¬ other.Allows (ρ.onSquare (p.eval ρ)) c.bit) :
    (exceeds own other p).Holds ρ :=
  (holds_any ..).2 ⟨c, c.mem_all, by simpa [holds_may, banned] using allowed⟩

end Pattern

/-- Whether `other` allows all that each of `own` does, on the square, if that meets one of the guards. -/
def Facts.includes (facts : Facts) (own : List Pattern) (other : Pattern) (p : Point) (guards : List Guard) : Bool :=
  guards.all fun guard =>
    let facts := facts.assume guard
    facts.branch.all fun B => facts.refute (Pattern.exceeds (own.map (·.near B p)) (other.near B p) p)

theorem Facts.Hold.includes {facts : Facts} {own other p guards ρ} {c : Cell} (h : facts.Hold ρ)
    (checked : facts.includes own other p guards) (inside : ∃ guard ∈ guards, guard.Holds ρ)
    (allowed : ∀ it ∈ own, it.Allows (ρ.onSquare (p.eval ρ)) c.bit) : other.Allows (ρ.onSquare (p.eval ρ)) c.bit := by
  obtain ⟨guard, member, holds⟩ := inside
  have checked := List.all_eq_true.1 checked guard member
  have h := h.assume holds
  have ⟨_, B, e, solves⟩ := h
  simp only [e, Option.all_some] at checked
  refine Classical.byContradiction fun banned => h.refute checked (Pattern.holds_exceeds (c := c) ?_ ?_)
  · simpa only [List.forall_mem_map, Pattern.allows_near solves]
  · rwa [Pattern.allows_near solves]

end Ich
