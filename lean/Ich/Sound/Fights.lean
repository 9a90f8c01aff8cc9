import Ich.Sound.Table
import Ich.Sound.Agree
/-! What a fight says of a board. -/

namespace Ich
open Formula
variable [Army]
set_option linter.unusedSectionVars false

theorem Square.plus_inj {a d e : Square} : a.plus d = a.plus e ↔ d = e := by
  simp only [plus, Prod.ext_iff]; omega

theorem Gait.along_plus (g : Gait) (a d : Square) (k) : g.along (a.plus d) k = a.plus (g.along d k) := by
  simp [along, Square.plus, Int.add_assoc]

namespace Table
variable {T : Table} {a : Square} {b b' v v' : Board} {s : Side} {t u : Int}

/-- The window at an anchor. -/
def view (T : Table) (a : Square) (b : Board) : Board := fun d => if d ∈ T.squares then b (a.plus d) else .void

def Covers (T : Table) (a q : Square) : Prop := ∃ d ∈ T.squares, a.plus d = q

theorem covers_plus {d} : T.Covers a (a.plus d) ↔ d ∈ T.squares := by simp [Covers, Square.plus_inj]

theorem view_congr (h : ∀ q, T.Covers a q → b' q = b q) : T.view a b' = T.view a b :=
  funext fun _ => ite_congr rfl (fun inside => h _ (covers_plus.2 inside)) fun _ => rfl

theorem view_after {g : Gait} {p k} (source : p ∈ T.squares) (target : g.along p k ∈ T.squares) :
    T.view a (b.after g (a.plus p) k) = (T.view a b).after g p k := by
  funext d
  simp only [view, Board.after, g.along_plus, Square.plus_inj]; grind

theorem goes_of_view (h : Goes s false (T.view a b) v') :
    ∃ b', Goes s false b b' ∧ T.view a b' = v' ∧ ∀ q, b' q ≠ b q → T.Covers a q := by
  obtain ⟨g, member, p, k, ⟨piece, positive, slides, clear, lands⟩, ends, rfl⟩ := h
  have solid {d} (h : T.view a b d ≠ .void) : d ∈ T.squares ∧ b (a.plus d) = T.view a b d := by
    unfold view at *; grind
  have source := solid (d := p) (by simp [piece])
  have target := solid (Gait.solid_of_ends ends)
  refine ⟨_, ⟨g, member, a.plus p, k, ⟨source.2.trans piece, positive, slides, fun j low high => ?_, ?_⟩, ?_, rfl⟩,
    view_after source.1 target.1, fun q differs => ?_⟩
  · have empty := clear j low high
    rw [g.along_plus, (solid (by simp [empty])).2, empty]
  · rwa [g.along_plus, target.2]
  · rwa [g.along_plus, target.2]
  · have := (covers_plus (a := a)).2 source.1
    have := (covers_plus (a := a)).2 target.1
    simp only [Board.after, g.along_plus] at differs; grind

theorem view_goes {g p k} (member : g ∈ s.gaits false) (reaches : Reaches b g p k) (ends : g.ends false (b (g.along p k)))
    (inside : ∀ j, 0 ≤ j → j ≤ k → T.Covers a (g.along p j)) : Goes s false (T.view a b) (T.view a (b.after g p k)) := by
  obtain ⟨piece, positive, slides, clear, lands⟩ := reaches
  obtain ⟨d, source, rfl⟩ : T.Covers a p := by simpa [Gait.along] using inside 0 (by omega) (by omega)
  simp only [g.along_plus, covers_plus] at inside clear lands ends
  have target := inside k (by omega) (by omega)
  refine ⟨g, member, d, k, ⟨(if_pos source).trans piece, positive, slides, fun j low high => ?_, ?_⟩, ?_,
    view_after source target⟩
  · exact (if_pos (inside j (by omega) (by omega))).trans (clear j low high)
  · rwa [view, if_pos target]
  · rwa [view, if_pos target]

/-- The window wins in `t`, with that side to move. -/
def WinsWith (T : Table) (turn : Side) (t : Int) (v : Board) : Prop :=
  if turn = T.attacker then T.Wins t v
  else 1 ≤ t ∧ T.Wins (t - 1) v ∧ ∀ v', Goes T.attacker.other false v v' → T.Wins (t - 1) v'

theorem WinsWith.mono (h : T.WinsWith s t v) (le : t ≤ u) : T.WinsWith s u v := by
  unfold WinsWith at *
  split <;> simp only [*, if_true, if_false] at h
  · exact h.mono le
  · exact ⟨by omega, h.2.1.mono (by omega), fun _ goes => (h.2.2 _ goes).mono (by omega)⟩

end Table

theorem Side.other_ne (s : Side) : s.other ≠ s := by cases s <;> decide

namespace Fight
variable {f : Fight} {next : Nat} {ρ : Valuation} {b b' : Board}

def Holds (f : Fight) (ρ : Valuation) (b : Board) : Prop :=
  f.table.WinsWith f.turn (f.clock.eval ρ) (f.table.view (f.anchor.eval ρ) b)

/-- It holds at one anchor and with one clock, whatever values later variables take. -/
def Has (f : Fight) (next : Nat) (ρ : Valuation) (b : Board) : Prop :=
  ∃ a t, f.table.WinsWith f.turn t (f.table.view a b) ∧ Stays next ρ (f.anchor.eval ·) a ∧ Stays next ρ (f.clock.eval ·) t

@[simp] theorem holds_contains {p} : (f.contains p).Holds ρ ↔ f.table.Covers (f.anchor.eval ρ) (p.eval ρ) := by
  simp only [contains, holds_any, Table.Covers]
  refine exists_congr fun d => and_congr_right fun _ => ?_
  simp [Point.minus, Point.eval, Square.plus]; omega

theorem Has.holds : f.Has next ρ b → f.Holds ρ b
  | ⟨_, _, wins, anchor, clock⟩ => by rwa [← anchor .refl, ← clock .refl] at wins

theorem Has.later {next' τ} (h : f.Has next ρ b) (later : Extends next ρ next' τ) : f.Has next' τ b :=
  have ⟨a, t, wins, anchor, clock⟩ := h
  ⟨a, t, wins, anchor.later later, clock.later later⟩

theorem Has.untouched (h : f.Has next ρ b) (same : ∀ q, f.table.Covers (f.anchor.eval ρ) q → b' q = b q) :
    f.Has next ρ b' := by
  obtain ⟨a, t, wins, anchor, clock⟩ := h
  obtain rfl := anchor .refl
  exact ⟨_, t, Table.view_congr same ▸ wins, anchor, clock⟩

theorem Has.passed (h : f.Has next ρ b) : f.passed.Has next ρ b := by
  unfold Fight.passed
  split
  · exact h
  next defends =>
  obtain ⟨a, t, wins, anchor, clock⟩ := h
  rw [Table.WinsWith, if_neg defends] at wins
  exact ⟨a, t - 1, by simpa [Table.WinsWith] using wins.2.1, anchor,
    fun _ agree => by simp [clock agree, Int.sub_eq_add_neg]⟩

theorem passed_turn (f : Fight) : f.passed.table = f.table ∧ f.passed.turn = f.table.attacker := by
  unfold passed; split <;> simp [*]

theorem Has.defended {g p k} (h : f.Has next ρ b) (turn : f.turn = f.table.attacker.other)
    (member : g ∈ f.turn.gaits false) (reaches : Reaches b g p k) (ends : g.ends false (b (g.along p k)))
    (inside : ∀ a, Stays next ρ (f.anchor.eval ·) a → ∀ j, 0 ≤ j → j ≤ k → f.table.Covers a (g.along p j)) :
    f.passed.Has next ρ (b.after g p k) := by
  obtain ⟨a, t, wins, anchor, clock⟩ := h
  have defends : f.turn ≠ f.table.attacker := turn ▸ Side.other_ne _
  rw [Table.WinsWith, if_neg defends] at wins
  rw [Fight.passed, if_neg defends]
  have := wins.2.2 _ (Table.view_goes (turn ▸ member) reaches ends (inside a anchor))
  exact ⟨a, t - 1, by simpa [Table.WinsWith], anchor, fun _ agree => by simp [clock agree, Int.sub_eq_add_neg]⟩

theorem fits_layer {pattern : Pattern} {a w} (fits : pattern.Fits ρ b) (there : ∀ q, f.anchor.eval (ρ.onSquare q) = a)
    (inside : f.table.Fits (f.table.view a b') w) (changed : ∀ q, b' q ≠ b q → f.table.Covers a q) :
    Pattern.Fits (f.layer w :: pattern) ρ b' := by
  intro q
  by_cases covered : f.table.Covers a q
  · obtain ⟨d, member, rfl⟩ := covered
    obtain ⟨i, found⟩ := List.getElem?_of_mem member
    refine .inl ⟨_, List.mem_map.2 ⟨(d, i), List.mem_zipIdx_iff_getElem?.2 found, rfl⟩, ?_, by simp [there]⟩
    simpa [Table.view, member] using inside.inside found
  · refine .inr ⟨Classical.not_not.1 (mt (changed q) covered) ▸ fits q, List.forall_mem_map.2 ?_⟩
    intro ⟨d, i⟩ member _ holds
    exact covered ⟨d, List.fst_mem_of_mem_zipIdx member, .symm (by simpa [there] using holds)⟩

end Fight
end Ich
