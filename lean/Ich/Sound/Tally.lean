import Ich.Sound.Agree
/-! What it means that cells are in states, and weigh at most a budget. -/

namespace Ich
open Formula Coefficients

def Valuation.inCell (offset : Square) (values : List Int) : Valuation := fun v =>
  (offset.1 :: offset.2 :: 0 :: values).getD v 0

theorem Form.eval_inCell (ρ : Valuation) (offset arguments f) :
    (inCell offset arguments f).eval ρ = f.eval (.inCell (offset.eval ρ) (arguments.map (·.eval ρ))) := by
  rw [inCell, eval_subst]
  congr 1
  funext v
  match v with
  | 0 | 1 | 2 => rfl
  | v + 3 => cases e : arguments[v]? <;> simp [Substitution.eval, Valuation.inCell, e]

def Region.Has (region : Region) (offset : Square) : Prop := ∃ guard ∈ region, guard.Holds (.inCell offset [])

theorem Region.holds_guards {region : Region} {ρ offset} :
    (∃ guard ∈ region.guards offset, guard.Holds ρ) ↔ region.Has (offset.eval ρ) := by
  have := Guard.holds_map (Form.eval_inCell ρ offset [])
  simp only [guards, Has, List.mem_map]
  exact ⟨fun ⟨_, ⟨guard, member, e⟩, h⟩ => ⟨guard, member, (this _).1 (e ▸ h)⟩,
    fun ⟨guard, member, h⟩ => ⟨_, ⟨guard, member, rfl⟩, (this _).2 h⟩⟩

namespace State
variable {s : State} {ρ : Valuation} {arguments : List Form}

def Takes (s : State) (values : List Int) : Prop := values.length = s.parameters ∧ s.guard.Holds (.inCell (0, 0) values)

def weighs (s : State) (values : List Int) : Coefficients := s.weight.eval (.inCell (0, 0) values)

theorem holds_guardFor :
    (s.guardFor arguments).Holds ρ ↔ s.guard.Holds (.inCell (0, 0) (arguments.map (·.eval ρ))) :=
  Guard.holds_map (Form.eval_inCell ρ _ _) _

theorem eval_weightFor : (s.weightFor arguments).eval ρ = s.weighs (arguments.map (·.eval ρ)) :=
  Bound.eval_map fun f _ => Form.eval_inCell ρ _ _ f

theorem of_isWellFormed {region values} (h : s.isWellFormed region) (takes : s.Takes values) :
    (s.weighs values).Natural ∧ ∀ d, s.pattern.Hides (.inCell d values) → region.Has d := by
  simp only [isWellFormed, Bool.and_eq_true, ← takes.1] at h
  have same (d) : (variablesFrom firstParameter values.length).map (·.eval (.inCell d values)) = values :=
    eval_variablesFrom fun i _ => by rw [Nat.add_comm]; rfl
  have facts (d) := (Facts.hold_empty (.inCell d values)).assume
    (holds_guardFor (s := s).2 (by rw [same d]; exact takes.2))
  refine ⟨?_, fun d ⟨layer, above, it, member, hides, holds⟩ => ?_⟩
  · simpa only [eval_weightFor, same] using Bound.natural ((facts (0, 0)).refute h.1)
  have there : Point.anywhere.eval (.inCell d values) = d := by simp [Point.anywhere, Point.eval, Valuation.inCell]
  refine Classical.byContradiction fun outside => (facts d).refute h.2 ?_
  simp only [holds_both, holds_not, holds_any, holds_ofGuard, Region.holds_guards, there]
  refine ⟨⟨layer, above, it, member, ?_⟩, outside⟩
  rwa [if_pos hides, holds_ofGuard, Guard.holds_map (Form.eval_inCell _ _ _), there, same]

end State

namespace CellKind
variable {kind : CellKind} {b b' : Board} {a : Square} {w B B' : Coefficients} {A A' : Square → Prop}

/-- At the anchor `a` the board is in a state of this weight. -/
def Weighs (kind : CellKind) (b : Board) (a : Square) (w : Coefficients) : Prop :=
  ∃ s ∈ kind.states, ∃ values, s.Takes values ∧ w = s.weighs values ∧
    ∀ q : Square, kind.region.Has (q.minus a) → s.pattern.Allows (.inCell (q.minus a) values) (b q).bit

theorem Weighs.natural : kind.Weighs b a w → w.Natural
  | ⟨s, member, _, takes, weight, _⟩ => weight ▸ (s.of_isWellFormed (List.all_eq_true.1 kind.checked s member) takes).1

theorem Weighs.beyond {i} (h : kind.Weighs b a w) (wide : kind.width ≤ i) : w i = 0 := by
  obtain ⟨s, member, _, -, rfl, -⟩ := h
  have : s.weight.length ≤ kind.width := List.le_max?_getD_of_mem (List.mem_map_of_mem member)
  simp [State.weighs, Bound.eval, Bound.coefficient, Nat.le_trans this wide]

/-- The board is in a state at each square of `A`, and any finitely many of these weigh at most `B`. -/
def Tally (kind : CellKind) (b : Board) (A : Square → Prop) (B : Coefficients) : Prop :=
  ∃ w : Square → Coefficients, (∀ a, A a → kind.Weighs b a (w a)) ∧
    ∀ l : List Square, l.Nodup → (∀ a ∈ l, A a) → ∀ i, (l.map (w · i)).sum ≤ B i

namespace Tally

theorem weightless (zero : ∀ a, A a → kind.Weighs b a fun _ => 0) : kind.Tally b A fun _ => 0 :=
  ⟨_, zero, fun l _ _ _ => by simp [List.map_const']⟩

theorem natural : kind.Tally b A B → B.Natural | ⟨_, _, sums⟩ => sums [] .nil nofun

theorem mono (h : kind.Tally b A B) (fewer : ∀ a, A' a → A a) (more : ∀ i, B i ≤ B' i) : kind.Tally b A' B' :=
  have ⟨w, each, sums⟩ := h
  ⟨w, fun a h => each a (fewer a h), fun l distinct all i =>
    Int.le_trans (sums l distinct (fun a h => fewer a (all a h)) i) (more i)⟩

theorem untouched (h : kind.Tally b A B) (same : ∀ a, A a → ∀ q : Square, kind.region.Has (q.minus a) → b' q = b q) :
    kind.Tally b' A B :=
  have ⟨w, each, sums⟩ := h
  ⟨w, fun a h =>
    have ⟨s, member, values, takes, weight, fits⟩ := each a h
    ⟨s, member, values, takes, weight, fun q inside => same a h q inside ▸ fits q inside⟩, sums⟩

theorem remove (h : kind.Tally b A B) (anchor : A a) :
    ∃ w, kind.Weighs b a w ∧ kind.Tally b (fun q => q ≠ a ∧ A q) fun i => -1 * w i + B i := by
  obtain ⟨w, each, sums⟩ := h
  refine ⟨w a, each a anchor, w, fun q h => each q h.2, fun l distinct all i => ?_⟩
  have := sums (a :: l) (List.nodup_cons.2 ⟨fun h => (all a h).1 rfl, distinct⟩)
    (List.forall_mem_cons.2 ⟨anchor, fun q h => (all q h).2⟩) i
  simp only [List.map_cons, List.sum_cons] at this ⊢
  omega

theorem insert (h : kind.Tally b A B) (weighs : kind.Weighs b a w) :
    kind.Tally b (fun q => q = a ∨ A q) fun i => w i + B i := by
  obtain ⟨old, each, sums⟩ := h
  refine ⟨fun q => if q = a then w else old q, fun q h => by grind, fun l distinct all i => ?_⟩
  have others := sums (l.filter (· ≠ a)) (distinct.filter _) (by grind) i
  have natural := weighs.natural i
  suffices (l.map fun q => (if q = a then w else old q) i).sum =
      (if a ∈ l then w i else 0) + ((l.filter (· ≠ a)).map (old · i)).sum by
    simp only [this]; split <;> omega
  clear all others each sums
  induction l with
  | nil => simp
  | cons q l ih =>
    rw [List.nodup_cons] at distinct
    rw [List.map_cons, List.sum_cons, ih distinct.2]
    by_cases same : q = a
    · simp [same, same ▸ distinct.1]
    · simp [same, Ne.symm same]; omega

/-- Finitely many cells have some budget. -/
theorem finite (l : List Square) (each : ∀ a, A a → ∃ w, kind.Weighs b a w) :
    ∃ B, kind.Tally b (fun a => a ∈ l ∧ A a) B ∧ ∀ i, kind.width ≤ i → B i = 0 := by
  induction l with
  | nil => exact ⟨_, weightless (by simp), fun _ _ => rfl⟩
  | cons a l ih =>
    obtain ⟨B, tally, narrow⟩ := ih
    by_cases anchor : A a
    · obtain ⟨w, weighs⟩ := each a anchor
      exact ⟨_, (tally.insert weighs).mono (by grind) fun _ => Int.le_refl _,
        fun i wide => by simp [narrow i wide, weighs.beyond wide]⟩
    · exact ⟨B, tally.mono (by grind) fun _ => Int.le_refl _, narrow⟩

theorem gather (M : Nat) (each : ∀ a, A a → ∃ w, kind.Weighs b a w)
    (near : kind.width ≠ 0 → ∀ a, A a → a.1.natAbs ≤ M ∧ a.2.natAbs ≤ M) :
    ∃ B, kind.Tally b A B ∧ ∀ i, kind.width ≤ i → B i = 0 := by
  by_cases light : kind.width = 0
  · refine ⟨_, weightless fun a anchor => ?_, fun _ _ => rfl⟩
    obtain ⟨w, weighs⟩ := each a anchor
    rwa [← show w = fun _ => 0 from funext fun i => weighs.beyond (by omega)]
  let line := (List.range (2 * M + 1)).map fun (i : Nat) => (i - M : Int)
  have onLine {x : Int} (h : x.natAbs ≤ M) : x ∈ line :=
    List.mem_map.2 ⟨(x + M).toNat, List.mem_range.2 (by omega), by omega⟩
  obtain ⟨B, tally, narrow⟩ := finite (line.flatMap fun x => line.map (x, ·)) each
  refine ⟨B, tally.mono (fun a anchor => ⟨?_, anchor⟩) fun _ => Int.le_refl _, narrow⟩
  have := near light a anchor
  exact List.mem_flatMap.2 ⟨a.1, onLine this.1, List.mem_map.2 ⟨a.2, onLine this.2, rfl⟩⟩

end Tally
end CellKind
end Ich
