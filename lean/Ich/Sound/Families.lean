import Ich.Sound.Tally
/-! What a family says of a board. -/

namespace Ich
open Formula

/-- The square that `ρ` names is an anchor. -/
def Anchors.Has (ρ : Valuation) : Anchors → Prop
  | [] => False
  | (guard, true) :: rest => guard.Holds ρ ∨ Has ρ rest
  | (guard, false) :: rest => ¬ guard.Holds ρ ∧ Has ρ rest

namespace Anchors
variable {ρ τ : Valuation} {anchors : Anchors}

@[simp] theorem holds_has {p} : (anchors.has p).Holds ρ ↔ anchors.Has (ρ.onSquare (p.eval ρ)) := by
  fun_induction has p anchors <;> simp [Has, *]

theorem has_map {f : Form → Form} (h : ∀ g, (f g).eval τ = g.eval ρ) :
    Has τ (List.map (fun it => (it.1.map (.map f), it.2)) anchors) ↔ anchors.Has ρ := by
  fun_induction Has ρ anchors <;> simp [Has, Guard.holds_map h, *]

theorem has_within {next} (h : anchors.all (·.1.within next)) (same : ∀ v < next, τ v = ρ v) :
    anchors.Has τ ↔ anchors.Has ρ := by
  induction anchors with
  | nil => rfl
  | cons it rest ih =>
    rw [List.all_cons, Bool.and_eq_true] at h
    obtain ⟨guard, _ | _⟩ := it <;> simp only [Has, ih h.2, Guard.holds_within h.1 same]

theorem has_without {guards : List Guard} :
    Has ρ (guards.map (·, false) ++ anchors) ↔ (¬ ∃ guard ∈ guards, guard.Holds ρ) ∧ anchors.Has ρ := by
  induction guards <;> simp [Has, and_assoc, *]

theorem has_only {guards : List Guard} : Has ρ (guards.map (·, true)) ↔ ∃ guard ∈ guards, guard.Holds ρ := by
  induction guards <;> simp [Has, *]

end Anchors

namespace Family
variable {F : Family} {next : Nat} {ρ : Valuation} {b b' : Board} {anchor : Point} {a : Square}

def Holds (F : Family) (ρ : Valuation) (b : Board) : Prop :=
  F.kind.Tally b (fun q => F.anchors.Has (ρ.onSquare q)) (F.budget.eval ρ)

/-- It holds with one choice of states, whatever values later variables take. -/
def Has (F : Family) (next : Nat) (ρ : Valuation) (b : Board) : Prop :=
  ∃ A B, F.kind.Tally b A B ∧ Stays next ρ F.budget.eval B ∧ ∀ ⦃τ⦄, Agree next ρ τ → ∀ q, F.anchors.Has (τ.onSquare q) → A q

theorem has_nothing (kind) : Has ⟨kind, [], []⟩ next ρ b :=
  ⟨fun _ => False, _, .weightless nofun, fun _ _ => rfl, fun _ _ _ => id⟩

theorem Has.holds : F.Has next ρ b → F.Holds ρ b
  | ⟨_, _, tally, budget, anchors⟩ => tally.mono (anchors .refl) fun _ => Int.le_of_eq (congrFun (budget .refl) _).symm

theorem Has.later {next' τ} (h : F.Has next ρ b) (later : Extends next ρ next' τ) : F.Has next' τ b :=
  have ⟨A, B, tally, budget, anchors⟩ := h
  ⟨A, B, tally, budget.later later, fun _ agree => anchors (later agree)⟩

theorem Has.lose {squares : List Point} (h : F.Has next ρ b)
    (changed : ∀ q, b' q ≠ b q → ∃ p ∈ squares, Stays next ρ (p.eval ·) q) : (F.lose squares).Has next ρ b' := by
  obtain ⟨A, B, tally, budget, anchors⟩ := h
  refine ⟨fun a => A a ∧ ∀ q : Square, F.kind.region.Has (q.minus a) → b' q = b q, B,
    (tally.mono (fun _ => And.left) fun _ => Int.le_refl _).untouched fun _ => And.right, budget, fun τ agree a h => ?_⟩
  obtain ⟨kept, anchor⟩ := Anchors.has_without.1 h
  refine ⟨anchors agree a anchor, fun q inside => Classical.byContradiction fun differs => kept ?_⟩
  obtain ⟨p, member, stays⟩ := changed q differs
  obtain ⟨guard, part, holds⟩ := (F.kind.region.holds_guards (ρ := τ.onSquare a) (offset := p.minus .anywhere)).2
    (by simpa [stays (agree.onSquare a)])
  exact ⟨guard, List.mem_flatMap.2 ⟨p, member, part⟩, holds⟩

theorem Has.insert {weight : Bound} {w} (h : F.Has next ρ b) (weighs : F.kind.Weighs b a w)
    (there : Stays next ρ (anchor.eval ·) a) (heavy : Stays next ρ weight.eval w) : (F.insert anchor weight).Has next ρ b := by
  obtain ⟨A, B, tally, budget, anchors⟩ := h
  refine ⟨_, _, tally.insert weighs, fun τ agree => ?_, fun τ agree q h => h.imp (fun h => ?_) (anchors agree q)⟩
  · simp [Family.insert, budget agree, heavy agree]
  · simpa [there (agree.onSquare q)] using h

/-- The cell at an anchor has some weight, and the family holds without it at any later point that names the weight. -/
theorem Has.remove (h : F.Has next ρ b) (there : Stays next ρ (anchor.eval ·) a) (isAnchor : F.anchors.Has (ρ.onSquare a)) :
    ∃ w, F.kind.Weighs b a w ∧ ∀ {next' τ} {weight : Bound}, Extends next ρ next' τ → Stays next' τ weight.eval w →
      (F.remove anchor weight).Has next' τ b := by
  obtain ⟨A, B, tally, budget, anchors⟩ := h
  obtain ⟨w, weighs, rest⟩ := tally.remove (anchors .refl a isAnchor)
  refine ⟨w, weighs, fun later heavy => ⟨_, _, rest, fun τ agree => ?_,
    fun τ agree q h => ⟨?_, anchors (later agree) q h.2⟩⟩⟩
  · simp [Family.remove, budget (later agree), heavy agree]
  · simpa [there ((later agree).onSquare q)] using h.1

theorem Has.natural {τ} (h : F.Has next ρ b) (agree : Agree next ρ τ) : (F.budget.eval τ).Natural :=
  have ⟨_, _, tally, budget, _⟩ := h
  (show F.budget.eval τ = _ from budget agree) ▸ tally.natural

end Family
end Ich
