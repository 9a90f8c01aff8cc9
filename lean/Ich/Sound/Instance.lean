import Ich.Sound.Boards
/-! Why the boards of a case are among those of a statement. -/

namespace Ich
open Formula
variable [Army]

/-- The statement speaks of the board, for the parameters `ρ`. -/
structure Statement.Admits (S : Statement) (ρ : Valuation) (b : Board) : Prop where
  guard : S.guard.Holds ρ
  fits : S.pattern.Fits ρ b
  families : ∀ F ∈ S.families, F.Holds ρ b
  fight : ∀ f, S.fight = some f → f.Holds ρ b

namespace Case
variable {C : Case} {ρ : Valuation} {b : Board} {arguments : List Form}

theorem arguments_onSquare (known : arguments.all C.knows) (q) :
    (argumentsFor arguments).eval (ρ.onSquare q) = ((argumentsFor arguments).eval ρ).onSquare q := by
  funext v
  match v with
  | 0 | 1 | 2 => rfl
  | v + 3 =>
    cases found : arguments[v]? with
    | none => simp [Substitution.eval, argumentsFor, firstParameter, found, Valuation.onSquare]
    | some f =>
      simpa [Substitution.eval, argumentsFor, firstParameter, found, Valuation.onSquare, Nat.not_lt.2] using
        eval_known (List.all_eq_true.1 known _ (List.mem_of_getElem? found)) (Agree.refl.onSquare q)

theorem Has.hasFamily {F : Family} (has : C.Has ρ b) (h : C.hasFamily F) : F.Holds ρ b := by
  simp only [Case.hasFamily, Bool.and_eq_true] at h
  have own := (has.family F.kind).holds
  rw [Family.Holds, family_kind] at own
  refine own.mono (fun q anchor => ?_) fun i => ?_
  · have twice : (ρ.onSquare q).onSquare q = ρ.onSquare q := funext fun | 0 | 1 | _ + 2 => rfl
    simpa [twice, anchor] using (has.facts (Agree.refl.onSquare q)).refute h.1
  · have := Bound.natural (has.refute h.2) i
    simp only [Bound.eval_addMul] at this
    omega

theorem Has.hasFight {f : Fight} (has : C.Has ρ b) (h : C.hasFight f) : f.Holds ρ b := by
  obtain ⟨own, found, h⟩ := (Option.any_eq_true ..).1 h
  have holds : own.Holds ρ b := by
    obtain ⟨known, e, rfl⟩ := Option.map_eq_some_iff.1 found
    split
    · exact (has.fight _ e).holds
    · exact (has.fight _ e).passed.holds
  simp only [Bool.and_eq_true, beq_iff_eq] at h
  have same := has.prove h.2
  simp only [holds_both, holds_ofGuard, Point.holds_equals, holds_le] at same
  rw [Fight.Holds, h.1.1, h.1.2, same.1] at holds
  exact holds.mono same.2

theorem Has.allows {other : Pattern} {τ q} (has : C.Has ρ b) (h : C.fits other) (agree : Agree C.next ρ τ)
    (square : (Point.named C.next).eval τ = q) : other.Allows (τ.onSquare q) (b q).bit := by
  have own := has.fits agree q
  have unfocused := has.unfocused agree q
  refine Classical.byContradiction fun banned => banned ?_
  obtain ⟨guard, member, holds⟩ := Pattern.exists_touched unfocused banned
  subst square
  rcases Bool.or_eq_true_iff.1 h with h | h <;>
    refine (has.facts agree).includes h ⟨_, List.mem_map_of_mem member, (Point.holds_putInto ..).2 holds⟩ ?_
  · exact List.forall_mem_singleton.2 own
  · exact List.forall_mem_cons.2 ⟨own, List.forall_mem_singleton.2 unfocused⟩

theorem Has.isInstance {S : Statement} (has : C.Has ρ b) (h : C.isInstance S arguments)
    (scope : S.pattern.within (firstParameter + S.parameters)) :
    S.turn = C.turn ∧ S.Admits ((argumentsFor arguments).eval ρ) b := by
  simp only [Case.isInstance, Bool.and_eq_true] at h
  obtain ⟨⟨⟨⟨⟨⟨turn, count⟩, known⟩, guard⟩, inside⟩, families⟩, fight⟩ := h
  refine ⟨eq_of_beq turn, (Guard.holds_map (Form.eval_subst ρ _) _).1 ((holds_ofGuard ..).1 (has.prove guard)),
    fun q => ?_, fun F member => ?_, fun f e => ?_⟩
  · have agree := Agree.extend (next := C.next) (ρ := ρ) [q.1, q.2]
    have square := stays_named has.room ρ q .refl
    generalize ρ.extend _ _ = τ at agree square
    have allowed := has.allows inside agree square
    simp only [Pattern.allows_map (Form.eval_subst _ _)] at allowed
    refine (Pattern.allows_within scope fun v high => ?_).1 allowed
    match v with
    | 0 | 1 => rfl
    | 2 => exact agree 2 (Nat.le_refl _) has.room
    | v + 3 =>
      have given : v < arguments.length := by simp [firstParameter] at high count; omega
      simpa [Substitution.eval, argumentsFor, firstParameter, given, Valuation.onSquare, Nat.not_lt.2] using
        eval_known (List.all_eq_true.1 known _ (List.getElem_mem given)) (agree.onSquare q)
  · simpa only [Family.Holds, Family.map, Anchors.has_map (Form.eval_subst _ _), arguments_onSquare known,
      Bound.eval_map fun g _ => Form.eval_subst ρ _ g] using has.hasFamily (List.all_eq_true.1 families F member)
  · rw [e] at fight
    simpa [Fight.Holds, Fight.map, Point.map, Point.eval] using has.hasFight fight

end Case
end Ich
