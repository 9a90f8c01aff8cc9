import Ich.Refine
import Ich.Sound.Boards
/-! The rules that make no move lose no board. -/

namespace Ich
open Formula
variable [Army]
set_option linter.unusedSectionVars false

theorem of_allPairs {passes : α → β → Bool} {as bs a} (h : allPairs passes as bs) (member : a ∈ as) : ∃ b, passes a b := by
  fun_induction allPairs passes as bs <;> grind

theorem exists_limit (ρ : Valuation) (limits : List Form) : ∃ M : Nat, ∀ f ∈ limits, f.eval ρ ≤ M := by
  induction limits with
  | nil => exact ⟨0, nofun⟩
  | cons f limits ih =>
    obtain ⟨M, h⟩ := ih
    exact ⟨M + (f.eval ρ).toNat, List.forall_mem_cons.2 ⟨by omega, fun g member => by have := h g member; omega⟩⟩

namespace Case
variable {C : Case} {ρ : Valuation} {b : Board} {kind : CellKind} {anchor : Point}

theorem stays_point (h : C.knowsPoint anchor) : Stays C.next ρ (anchor.eval ·) (anchor.eval ρ) := fun _ agree => by
  simp only [knowsPoint, Bool.and_eq_true] at h
  simp [Point.eval, eval_known h.1 agree, eval_known h.2 agree]

theorem Has.isAnchor (has : C.Has ρ b) (h : C.isAnchor kind anchor) : ∃ w, kind.Weighs b (anchor.eval ρ) w := by
  obtain ⟨w, each, -⟩ := (has.family kind).holds
  exact ⟨_, C.family_kind kind ▸ each _ (Anchors.holds_has.1 (has.prove h))⟩

theorem Has.focus (has : C.Has ρ b) (known : C.knowsPoint anchor) (h : C.isAnchor kind anchor) :
    ∃ s ∈ kind.states, ∃ τ, Agree C.next ρ τ ∧ (C.inState kind anchor s).Has τ b := by
  have there := stays_point (ρ := ρ) known
  obtain ⟨_, weighs, rest⟩ := (has.family kind).remove there (Anchors.holds_has.1 (has.prove h))
  obtain ⟨s, member, values, takes, rfl, inside⟩ := C.family_kind kind ▸ weighs
  have agree := Agree.extend (next := C.next) (ρ := ρ) values
  have named := stays_variablesFrom has.room ρ values
  rw [takes.1] at named
  generalize ρ.extend _ _ = τ at agree named
  have rest := rest (weight := s.weightFor (variablesFrom C.next s.parameters)) (agree.extends s.parameters)
    fun _ later => by simp only [State.eval_weightFor, named later]
  refine ⟨s, member, τ, agree, Has.assume (Has.withFamily { has.withVariables agree s.parameters with fits := ?_ } rest)
    fun later => (Guard.holds_append ..).2 ⟨?_, Bound.holds_naturalGuard (rest.natural later)⟩⟩
  · intro υ later q
    have offset : (Point.anywhere.minus anchor).eval (υ.onSquare q) = q.minus (anchor.eval ρ) := by
      simp [there ((agree.trans later).onSquare q)]
    have placed := Form.eval_inCell (υ.onSquare q) (Point.anywhere.minus anchor) (variablesFrom C.next s.parameters)
    simp only [offset, named (later.onSquare q)] at placed
    have ground := offset ▸ kind.region.holds_guards (ρ := υ.onSquare q) (offset := Point.anywhere.minus anchor)
    by_cases covered : kind.region.Has (q.minus (anchor.eval ρ))
    · obtain ⟨guard, part, holds⟩ := ground.2 covered
      exact Pattern.allows_upper ((Pattern.allows_map placed ..).2 (inside q covered))
        (.inl ⟨_, List.mem_map_of_mem part, by simp, holds⟩)
    · refine Pattern.allows_lower (.inr ⟨has.fits (agree.trans later) q, ?_⟩) fun hides => covered ?_
      · exact List.forall_mem_map.2 fun guard part _ holds => covered (ground.1 ⟨guard, part, holds⟩)
      · exact (s.of_isWellFormed (List.all_eq_true.1 kind.checked s member) takes).2 _ (Pattern.hides_map placed hides)
  · simpa only [State.holds_guardFor, named later] using takes.2

theorem Has.fold {s arguments} (has : C.Has ρ b) (member : s ∈ kind.states) (h : C.isInState kind anchor s arguments) :
    (C.withFamily ((C.family kind).insert anchor (s.weightFor arguments))).Has ρ b := by
  simp only [isInState, Bool.and_eq_true, beq_iff_eq] at h
  obtain ⟨⟨⟨⟨known, given⟩, count⟩, guard⟩, inside⟩ := h
  have there := stays_point (ρ := ρ) known
  have values := stays_known (ρ := ρ) given
  refine has.withFamily ((has.family kind).insert (w := s.weighs (arguments.map (·.eval ρ))) ?_ there
    fun _ agree => by simp only [State.eval_weightFor, values agree])
  rw [family_kind]
  refine ⟨s, member, _, ⟨by simpa, State.holds_guardFor.1 ((holds_ofGuard ..).1 (has.prove guard))⟩, rfl,
    fun q covered => Classical.byContradiction fun banned => ?_⟩
  have agree := Agree.extend (next := C.next) (ρ := ρ) [q.1, q.2]
  have square := stays_named has.room ρ q .refl
  generalize ρ.extend _ _ = τ at agree square
  refine absurd ((has.facts agree).includes (c := b q) inside ?_ (List.forall_mem_singleton.2 ?_)) ?_
  · simpa only [Region.holds_guards, Point.eval_minus, square, there agree]
  · simpa only [square] using has.fits agree q
  · simpa only [square, State.patternAt, Pattern.allows_map (Form.eval_inCell _ _ _), Point.eval_minus,
      Point.eval_anywhere, there (agree.onSquare q), values (agree.onSquare q)]

theorem Has.withAnchors {anchors : List Guard} {B} (has : C.Has ρ b) (scope : ∀ guard ∈ anchors, guard.within C.next)
    (tally : kind.Tally b (fun q => ∃ guard ∈ anchors, guard.Holds (ρ.onSquare q)) B)
    (narrow : ∀ i, kind.width ≤ i → B i = 0) : ∃ τ, Agree C.next ρ τ ∧ (C.withAnchors kind anchors).Has τ b := by
  have agree := Agree.extend (next := C.next) (ρ := ρ) ((List.range kind.width).map B)
  have budget : Stays (C.next + kind.width) (ρ.extend C.next ((List.range kind.width).map B))
      (Bound.eval · (variablesFrom C.next kind.width)) B := fun υ later => funext fun i => by
    by_cases small : i < kind.width
    · simp [Bound.eval, Bound.coefficient, variablesFrom, small, later (C.next + i) (by have := has.room; omega) (by omega)]
    · simp [Bound.eval, Bound.coefficient, variablesFrom, small, narrow i (by omega)]
  have family : Family.Has ⟨kind, anchors.map (·, true), variablesFrom C.next kind.width⟩ _ _ b :=
    ⟨_, B, tally, budget, fun υ later q h =>
      have ⟨guard, member, holds⟩ := Anchors.has_only.1 h
      ⟨guard, member, (Guard.holds_within (scope guard member) ((agree.trans later).same q)).1 holds⟩⟩
  exact ⟨_, agree, ((has.withVariables agree _).withFamily family).assume
    fun later => Bound.holds_naturalGuard (family.natural later)⟩

/-- The boards at a square that meets a guard, which two new variables name. -/
theorem Has.atSquare {guard : Guard} {q} (has : C.Has ρ b) (scope : guard.within C.next) (holds : guard.Holds (ρ.onSquare q)) :
    ((C.withVariables 2).assume ((Point.named C.next).putInto guard)).Has (ρ.extend C.next [q.1, q.2]) b :=
  (has.withVariables (.extend _) 2).assume fun later => by
    simpa only [Point.holds_putInto, stays_named has.room ρ q later,
      Guard.holds_within scope (((Agree.extend _).trans later).same q)]

theorem Has.enter {A entries f} (has : C.Has ρ b) (known : C.knowsPoint anchor) (h : C.enter A anchor entries = some f) :
    f.Has C.next ρ b := by
  obtain ⟨⟨w, t⟩, found, rfl⟩ := Option.map_eq_some_iff.1 h
  obtain ⟨solved, fits⟩ := Option.filter_eq_some_iff.1 found
  refine ⟨_, t, ?_, stays_point known, fun _ _ => rfl⟩
  rw [Table.WinsWith, if_pos rfl]
  refine Arena.solve_sound (by simp) solved ⟨fun q outside => if_neg outside, fun {i d} there => ?_⟩
  simpa [Table.view, List.mem_of_getElem? there] using
    has.surely (List.all_eq_true.1 fits (d, i) (List.mem_zipIdx_iff_getElem?.2 there))

/-- `check` has accepted a proof for the board, at a point where the variables before `next` still have the values `ρ`. -/
def Accepts (check : Case → Proof → Bool) (next : Nat) (ρ : Valuation) (turn : Side) (moved : Bool) (b : Board) : Prop :=
  ∃ (D : Case) (τ : Valuation) (proof : Proof), check D proof ∧ D.Has τ b ∧ D.turn = turn ∧ D.moved = moved ∧
    Extends next ρ D.next τ

theorem Accepts.earlier {check next next' τ turn moved} (h : Accepts check next' τ turn moved b)
    (later : Extends next ρ next' τ) : Accepts check next ρ turn moved b :=
  have ⟨D, υ, proof, checked, has, turn, moved, last⟩ := h
  ⟨D, υ, proof, checked, has, turn, moved, fun _ agree => later (last agree)⟩

theorem Has.refine {depth learns rule proof} (has : C.Has ρ b) (h : refine depth learns rule C proof) :
    Accepts rule C.next ρ C.turn C.moved b := by
  induction depth generalizing C ρ learns rule proof with
  | zero => cases h
  | succ depth ih =>
    unfold Case.refine at h
    simp only at h
    split at h <;> try simp only [Bool.and_eq_true, Option.any_eq_true, decide_eq_true_eq] at h
    next cases =>
      obtain ⟨it, member, holds⟩ := (holds_any ..).1 (has.prove h.1)
      have ⟨known, checked⟩ := Bool.and_eq_true_iff.1 (List.all_eq_true.1 h.2 it member)
      exact ih (C := C.assume it.1) (has.assume fun agree => (holds_known known agree).2 ((holds_ofGuard ..).1 holds)) checked
    next t m _ =>
      have agree := Agree.extend (next := C.next) (ρ := ρ) [t.eval ρ / m]
      refine (ih ((has.withVariables agree 1).assume fun later => holds_quotientGuard h.1.2 ?_) h.2).earlier (agree.extends 1)
      simpa [eval_known h.1.1 (agree.trans later)] using later C.next (Nat.le_of_lt has.room) (Nat.lt_succ_self _)
    next =>
      obtain ⟨s, member, τ, agree, has⟩ := has.focus h.1.1 h.1.2
      obtain ⟨_, checked⟩ := of_allPairs h.2 member
      exact (ih has checked).earlier (agree.extends _)
    next =>
      obtain ⟨s, found, inside, checked⟩ := h
      exact (ih (has.fold (List.mem_of_getElem? found) inside) checked :)
    next kind anchors limits _ _ =>
      obtain ⟨⟨known, each⟩, checked⟩ := h
      replace each {guard} (member : guard ∈ anchors) := of_allPairs each member
      simp only [Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq] at each
      obtain ⟨M, limit⟩ := exists_limit ρ limits
      obtain ⟨B, tally, narrow⟩ := CellKind.Tally.gather (kind := kind) (b := b)
        (A := fun q => ∃ guard ∈ anchors, guard.Holds (ρ.onSquare q)) M
        (fun q ⟨guard, member, holds⟩ => by
          obtain ⟨_, ⟨scope, -⟩, checked⟩ := each member
          obtain ⟨D, τ, _, isAnchor, there, -, -, later⟩ := ih (has.atSquare scope holds) checked
          simpa only [stays_named has.room ρ q (later .refl)] using there.isAnchor isAnchor)
        (fun heavy q ⟨guard, member, holds⟩ => by
          obtain ⟨_, ⟨scope, near⟩, -⟩ := each member
          have near := (has.atSquare scope holds).refute (near.resolve_left heavy)
          have below (x : Int) (past : M < x) : ∀ f ∈ limits, f.eval (ρ.extend C.next [q.1, q.2]) < x := fun f member => by
            rw [eval_known (List.all_eq_true.1 known f member) (.extend _)]
            exact Int.lt_of_le_of_lt (limit f member) past
          simp only [Point.isPast, holds_any, holds_all, holds_lt, not_exists, not_and, List.forall_mem_cons] at near
          have := And.intro (mt (below _) near.1) (mt (below _) near.2.1)
          have := And.intro this (And.intro (mt (below _) near.2.2.1) (mt (below _) near.2.2.2.1))
          simp [Point.named] at this
          omega)
      obtain ⟨τ, agree, has⟩ := has.withAnchors (fun _ member => (each member).elim fun _ h => h.1.1) tally narrow
      exact (ih has checked).earlier (agree.extends _)
    next =>
      obtain ⟨known, f, entered, checked⟩ := h
      exact (ih (has.withFight (has.enter known entered)) checked :)
    · exact ⟨C, ρ, _, h, has, rfl, rfl, fun _ => id⟩

end Case
end Ich
