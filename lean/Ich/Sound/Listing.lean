import Ich.Listing
import Ich.Sound.Refine
/-! The listings lose no move. -/

namespace Ich.Case
open Formula
variable [Army]
variable {C : Case} {ρ : Valuation} {b : Board} {g : Gait} {p : Square} {k : Int} {check : Case → Proof → Bool}

/-- A move that can be made is possible, for some values of the gaps. -/
theorem Has.possible {attack source length gaps} (has : C.Has ρ b) (known : ∀ gap ∈ gaps, C.knowsGap gap)
    (names : Names C.next ρ source length p k) (reaches : Reaches b g p k) (ends : g.ends attack (b (g.along p k))) :
    ∃ τ, Agree C.next ρ τ ∧ (C.possible g attack source length gaps).Holds τ := by
  have agree := Agree.extend (next := C.next) (ρ := ρ) (gaps.map fun (t, m) => t.eval ρ / m)
  have quotient := ρ.extend_add C.next (gaps.map fun (t, m) => t.eval ρ / m)
  generalize ρ.extend _ _ = τ at agree quotient
  have fits := has.fits agree
  have named := names agree
  obtain ⟨piece, positive, slides, clear, -⟩ := reaches
  have passes (j) : (C.mayPass g source length j).Holds τ := by
    simp only [mayPass, holds_either, holds_le, named, Classical.or_iff_not_imp_left, Int.not_le]
    exact fun low high => fits.may (by simp [named, clear _ low high])
  refine ⟨τ, agree, ?_⟩
  simp only [Case.possible, holds_both]
  refine ⟨fits.may (by simp [named, piece]), fits.may (Contents.testBit_of (by simpa [named])),
    Gait.holds_hasLength.2 (by simpa [named] using ⟨positive, slides⟩), ?_⟩
  split
  · simp only [holds_both, holds_all, passes, true_and]
    intro ⟨(t, m), i⟩ member
    have found : gaps[i]? = some (t, m) := List.mem_zipIdx_iff_getElem?.1 member
    have ⟨known, positive⟩ := Bool.and_eq_true_iff.1 (known _ (List.mem_of_getElem? found))
    split
    · exact passes _
    · simp only [holds_both, passes, and_true, holds_ofGuard]
      exact holds_quotientGuard (of_decide_eq_true positive) (by simp [quotient, found, eval_known known agree])
  · trivial

theorem Has.makeMove {source length proof} (has : C.Has ρ b) (h : makeMove g source length check C proof)
    (names : Names C.next ρ source length p k) (member : g ∈ C.turn.gaits false) (reaches : Reaches b g p k)
    (ends : g.ends false (b (g.along p k))) : Accepts check C.next ρ C.turn.other true (b.after g p k) := by
  unfold Case.makeMove at h
  split at h
  next gaps =>
    obtain ⟨τ, agree, possible⟩ :=
      has.possible (gaps := gaps.filter C.knowsGap) (fun _ member => (List.mem_filter.1 member).2) names reaches ends
    exact absurd possible ((has.facts agree).refute h)
  next =>
    simp only [Option.any_eq_true, isInside, Bool.and_eq_true, beq_iff_eq] at h
    obtain ⟨f, found, ⟨⟨turn, defends⟩, inside⟩, checked⟩ := h
    refine ⟨_, ρ, _, checked, (has.played names).withFight ?_, rfl, rfl, fun _ => id⟩
    refine (has.fight f found).defended (turn.trans defends.symm) (turn ▸ member) reaches ends fun a anchor j low high => ?_
    have agree := Agree.extend (next := C.next) (ρ := ρ) [j]
    simpa [names agree, anchor agree, low, high] using (has.facts agree).refute inside
  · exact ⟨_, ρ, _, h, has.after names, rfl, rfl, fun _ => id⟩

theorem Has.covers {attack gaps cases} (has : C.Has ρ b) (h : C.covers g attack gaps cases check)
    (member : g ∈ C.turn.gaits attack) (reaches : Reaches b g p k) (ends : g.ends attack (b (g.along p k))) :
    Accepts check C.next ρ C.turn.other true (b.after g p k) := by
  simp only [Case.covers, Bool.and_eq_true] at h
  obtain ⟨⟨known, covered⟩, each⟩ := h
  have room := has.room
  have named := Agree.extend (next := C.next) (ρ := ρ) [p.1, p.2, k]
  have names : Names (C.next + 3) (ρ.extend C.next [p.1, p.2, k]) (.named C.next) (.var (C.next + 2)) p k := fun τ agree => by
    simp [agree C.next (by omega) (by omega), agree (C.next + 1) (by omega) (by omega), agree (C.next + 2) (by omega) (by omega)]
  obtain ⟨τ, agree, possible⟩ := (has.withVariables named 3).possible (List.all_eq_true.1 known) names reaches ends
  have same := named.trans agree
  obtain ⟨it, case, listed⟩ : ∃ it ∈ cases, (C.isListed it).Holds τ := by
    simpa [possible] using (has.facts same).refute covered
  have each := List.all_eq_true.1 each it case
  simp only [Bool.and_eq_true, Bool.not_eq_true'] at each
  obtain ⟨⟨⟨rfl, knownGuard⟩, knownMove⟩, checked⟩ := each
  simp only [isListed, holds_both, holds_eq, Form.eval_var, holds_ofGuard] at listed
  obtain ⟨x, y, length, guard⟩ := listed
  have move : it.source.eval τ = p ∧ it.length.eval τ = k := by simpa [Point.eval, Point.named, x, y, length] using names agree
  obtain ⟨D, υ, _, made, there, turn, -, later⟩ :=
    ((has.withVariables same 3).assume fun agree => (holds_known knownGuard agree).2 guard).refine checked
  have turn : D.turn = C.turn := turn
  have := there.makeMove made (fun _ agree => move.1 ▸ move.2 ▸ eval_knownMove knownMove (later agree)) (turn ▸ member) reaches ends
  exact turn ▸ (this.earlier later).earlier (same.extends 3)

theorem Has.everyMove {attack b' listings} (has : C.Has ρ b) (h : C.everyMove attack listings check)
    (goes : Goes C.turn attack b b') : Accepts check C.next ρ C.turn.other true b' := by
  obtain ⟨g, member, p, k, reaches, ends, rfl⟩ := goes
  have := List.all_eq_true.1 h g member
  split at this <;> exact has.covers this member reaches ends

end Ich.Case
