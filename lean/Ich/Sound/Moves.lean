import Ich.Gait
/-! Moves and checks, in the terms of the checker. -/

namespace Ich
open Formula
variable [Army]
set_option linter.unusedSectionVars false

@[simp] theorem Side.other_other (s : Side) : s.other.other = s := by cases s <;> rfl

theorem side_of_mem_gaits {s g} (h : g ∈ gaits s) : g.side = s := by
  simp only [gaits, List.mem_append, List.mem_flatMap, List.mem_map] at h
  obtain h | ⟨_, -, ⟨_, -, rfl⟩ | ⟨_, -, rfl⟩⟩ := h
  · revert g; cases s <;> decide
  all_goals rfl

theorem Side.mem_gaits {s : Side} {attack g} : g ∈ s.gaits attack ↔ g ∈ Ich.gaits s ∧ (attack → g.takes) := by
  cases attack <;> simp [Side.gaits]

/-- A side can go to `b'`, whatever becomes of its own king. -/
def Goes (s : Side) (attack : Bool) (b b' : Board) : Prop :=
  ∃ g ∈ s.gaits attack, ∃ p k, Reaches b g p k ∧ g.ends attack (b (g.along p k)) ∧ b' = b.after g p k

theorem move_iff {s b b'} : Move s b b' ↔ Goes s false b b' ∧ Legal s.other b' := by
  simp only [Move, Goes, Legal, Side.other_other, Side.mem_gaits, Gait.ends, Reaches]
  have := @side_of_mem_gaits _ s
  grind

theorem not_legal_iff {s b} : ¬ Legal s b ↔ ∃ b', Goes s true b b' := by
  simp only [Legal, Classical.not_not, InCheck, Goes, Side.other_other, Side.mem_gaits, Gait.ends]
  constructor
  · rintro ⟨g, member, p, k, reaches, king⟩
    have lands := reaches.2.2.2.2
    rw [king] at lands
    exact ⟨_, g, ⟨member, fun _ => by simp_all [Gait.lands]⟩, p, k, reaches,
      by simp [king, lands, side_of_mem_gaits member], rfl⟩
  · rintro ⟨_, g, ⟨member, -⟩, p, k, reaches, ends, -⟩
    exact ⟨g, member, p, k, reaches, by simp_all [side_of_mem_gaits member]⟩

@[simp] theorem Point.eval_along (ρ) (p : Point) (g k) : (p.along g k).eval ρ = g.along (p.eval ρ) (k.eval ρ) := by
  simp [Point.along, Point.eval, Gait.along, Int.add_comm]

theorem Gait.holds_hasLength {g : Gait} {ρ k} :
    (g.hasLength k).Holds ρ ↔ 1 ≤ k.eval ρ ∧ (g.slides ∨ k.eval ρ = 1) := by
  unfold hasLength; split <;> simp [*]; omega

end Ich
