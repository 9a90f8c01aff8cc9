import Ich.Case
import Ich.Sound.Families
import Ich.Sound.Fights
/-! What the answers about squares and moves say of a board. -/

namespace Ich
open Formula
variable [Army]
set_option linter.unusedSectionVars false

theorem holds_quotientGuard {ρ : Valuation} {q t} {m : Nat} (positive : 0 < m) (h : ρ q = t.eval ρ / m) :
    (quotientGuard q t m).Holds ρ := by
  have := Int.mul_ediv_add_emod (t.eval ρ) m
  have := Int.emod_lt_of_pos (t.eval ρ) (b := m) (by omega)
  have := Int.emod_nonneg (t.eval ρ) (b := m) (by omega)
  simp [quotientGuard, h, Int.neg_mul]; omega

namespace Case
variable {C : Case} {ρ τ : Valuation} {b : Board}

theorem eval_known {f} (h : C.knows f) (agree : Agree C.next ρ τ) : f.eval τ = f.eval ρ :=
  Form.eval_within h fun v low => agree v (Nat.le_of_succ_le low)

theorem holds_known {guard} (h : C.knowsGuard guard) (agree : Agree C.next ρ τ) : guard.Holds τ ↔ guard.Holds ρ :=
  forall₂_congr fun c member => by
    rw [Constraint.Holds, eval_known (List.all_eq_true.1 h c member) agree]; rfl

theorem eval_knownMove {p k} (h : C.knowsMove p k) (agree : Agree C.next ρ τ) :
    p.eval τ = p.eval ρ ∧ k.eval τ = k.eval ρ := by
  simp only [knowsMove, Bool.and_eq_true] at h
  simp [Point.eval, eval_known h.1.1 agree, eval_known h.1.2 agree, eval_known h.2 agree]

theorem stays_known {bound : List Form} (h : bound.all C.knows) :
    Stays C.next ρ (fun τ => bound.map (·.eval τ)) (bound.map (·.eval ρ)) := fun _ agree =>
  List.map_congr_left fun f member => eval_known (List.all_eq_true.1 h f member) agree

theorem eval_knownBound {bound : Bound} (h : bound.all C.knows) (agree : Agree C.next ρ τ) : bound.eval τ = bound.eval ρ := by
  simpa using Bound.eval_map (f := id) fun g member => eval_known (List.all_eq_true.1 h g member) agree

/-- The board is one of the case, for the values `ρ`, whatever values later variables take. -/
structure Has (C : Case) (ρ : Valuation) (b : Board) : Prop where
  room : 2 < C.next
  facts : ∀ {τ}, Agree C.next ρ τ → C.facts.Hold τ
  fits : ∀ {τ}, Agree C.next ρ τ → C.pattern.Fits τ b
  unfocused : ∀ {τ}, Agree C.next ρ τ → C.unfocused.Fits τ b
  families : ∀ F ∈ C.families, F.Has C.next ρ b
  fight : ∀ f, C.fight = some f → f.Has C.next ρ b

theorem Has.refute {F} (has : C.Has ρ b) (h : C.facts.refute F) : ¬ F.Holds ρ := (has.facts .refl).refute h

theorem Has.prove {F} (has : C.Has ρ b) (h : C.facts.prove F) : F.Holds ρ := (has.facts .refl).prove h

theorem Has.withVariables (has : C.Has ρ b) (agree : Agree C.next ρ τ) (count) : (C.withVariables count).Has τ b :=
  ⟨Nat.le_add_right_of_le has.room, fun h => has.facts (agree.trans h), fun h => has.fits (agree.trans h),
    fun h => has.unfocused (agree.trans h),
    fun F member => (has.families F member).later (agree.extends _), fun f e => (has.fight f e).later (agree.extends _)⟩

theorem Has.assume {guard : Guard} (has : C.Has ρ b) (holds : ∀ {τ}, Agree C.next ρ τ → guard.Holds τ) :
    (C.assume guard).Has ρ b :=
  { has with facts := fun agree => (has.facts agree).assume (holds agree) }

theorem Has.passed (has : C.Has ρ b) : C.passed.Has ρ b := { has with }

theorem family_kind (C : Case) (kind) : (C.family kind).kind = kind := by
  unfold family
  cases found : C.families.find? _ with
  | none => rfl
  | some F => simpa using List.find?_some found

theorem Has.family (has : C.Has ρ b) (kind) : (C.family kind).Has C.next ρ b := by
  unfold Case.family
  cases found : C.families.find? _ with
  | none => exact Family.has_nothing kind
  | some F => exact has.families F (List.mem_of_find?_eq_some found)

theorem Has.withFamily {F : Family} (has : C.Has ρ b) (h : F.Has C.next ρ b) : (C.withFamily F).Has ρ b :=
  { has with families := List.forall_mem_cons.2 ⟨h, fun G member => has.families G (List.mem_filter.1 member).1⟩ }

theorem Has.withFight {f : Fight} (has : C.Has ρ b) (h : f.Has C.next ρ b) : (C.withFight (some f)).Has ρ b :=
  { has with fight := fun _ e => Option.some.inj e ▸ h }

theorem Has.written {pattern unfocused : Pattern} {squares : List Point} {b' : Board} (has : C.Has ρ b)
    (fits : ∀ {τ}, Agree C.next ρ τ → pattern.Fits τ b' ∧ unfocused.Fits τ b')
    (changed : ∀ q, b' q ≠ b q → ∃ p ∈ squares, Stays C.next ρ (p.eval ·) q) :
    (C.written pattern unfocused squares).Has ρ b' :=
  ⟨has.room, has.facts, fun agree => (fits agree).1, fun agree => (fits agree).2,
    List.forall_mem_map.2 fun F member => (has.families F member).lose changed, nofun⟩

/-- The forms name this square and length, whatever values later variables take. -/
def Names (next : Nat) (ρ : Valuation) (source : Point) (length : Form) (p : Square) (k : Int) : Prop :=
  ∀ ⦃τ⦄, Agree next ρ τ → source.eval τ = p ∧ length.eval τ = k

theorem Has.played {g source length p k} (has : C.Has ρ b) (names : Names C.next ρ source length p k) :
    (C.played g source length).Has ρ (b.after g p k) := by
  refine has.written (fun agree => ?_) fun q differs => ?_
  · have fixed (q) := names (agree.onSquare q)
    constructor <;> refine (Pattern.Fits.put ?_ (fun q => (fixed q).1) _).put (fun q => by simp [fixed q]) _
    · exact has.fits agree
    · exact has.unfocused agree
  obtain rfl | rfl : q = p ∨ q = g.along p k := by unfold Board.after at differs; grind
  · exact ⟨source, by simp, fun _ agree => (names agree).1⟩
  · exact ⟨source.along g length, by simp, fun _ agree => by simp [names agree]⟩

theorem Has.after {g source length p k} (has : C.Has ρ b) (names : Names C.next ρ source length p k) :
    (C.after g source length).Has ρ (b.after g p k) := by
  refine { has.played (g := g) names with fight := fun f kept => ?_ }
  obtain ⟨known, apart⟩ := Option.filter_eq_some_iff.1 kept
  have apart := has.refute apart
  simp only [holds_either, Fight.holds_contains, Point.eval_along, names .refl] at apart
  exact (has.fight f known).untouched fun q covered => by unfold Board.after; grind

theorem Has.surely {p property} (has : C.Has ρ b) (h : C.surely p property) : property (b (p.eval ρ)) :=
  Classical.byContradiction fun no =>
    has.refute h ((has.fits .refl).may (Contents.testBit_of (by simpa using no)))

theorem Has.reaches {g attack p k} (has : C.Has ρ b) (h : C.isSure g attack p k) :
    C.knowsMove p k ∧ Reaches b g (p.eval ρ) (k.eval ρ) ∧ g.ends attack (b (g.along (p.eval ρ) (k.eval ρ))) := by
  simp only [isSure, Bool.and_eq_true, Bool.or_eq_true] at h
  obtain ⟨⟨⟨⟨known, piece⟩, length⟩, ends⟩, clear⟩ := h
  have length := Gait.holds_hasLength.1 (has.prove length)
  have ends := p.eval_along .. ▸ has.surely ends
  refine ⟨known, ⟨eq_of_beq (has.surely piece), length.1, length.2, fun j low high => ?_,
    (Bool.and_eq_true_iff.1 ends).1⟩, ends⟩
  have agree := Agree.extend (next := C.next) (ρ := ρ) [j]
  have fixed := eval_knownMove known agree
  refine Classical.byContradiction fun blocked => (has.facts agree).refute (clear.resolve_left (by grind)) ?_
  simp only [holds_both]
  exact ⟨by simpa, by simpa [fixed], (has.fits agree).may (Contents.testBit_of (by simpa [fixed]))⟩

theorem Has.goes {attack play g} (has : C.Has ρ b) (h : C.sureGait attack play = some g) :
    ∃ b', Goes C.turn attack b b' ∧ (C.after g play.source play.length).Has ρ b' := by
  obtain ⟨found, sure⟩ := Option.filter_eq_some_iff.1 h
  obtain ⟨known, reaches, ends⟩ := has.reaches sure
  exact ⟨_, ⟨g, List.mem_of_find?_eq_some found, _, _, reaches, ends, rfl⟩, has.after fun _ => eval_knownMove known⟩

theorem Has.attacks {f : Fight} (has : C.Has ρ b) (h : f.Has C.next ρ b) (turn : f.turn = f.table.attacker)
    (attacks : f.table.attacker = C.turn) :
    ∃ D ∈ C.outcomes f, ∃ b', Goes C.turn false b b' ∧ D.Has ρ b' ∧ D.next = C.next ∧ D.turn = C.turn.other ∧ D.moved = true := by
  obtain ⟨a, t, wins, anchor, clock⟩ := h
  have after {v' w} (inside : Goes f.table.attacker false (f.table.view a b) v') (fits : f.table.Fits v' w) :
      ∃ b', Goes C.turn false b b' ∧ f.table.view a b' = v' ∧
        (C.written (f.layer w :: C.pattern) (f.layer w :: C.pattern) f.squares).Has ρ b' := by
    obtain ⟨b', goes, rfl, changed⟩ := Table.goes_of_view inside
    refine ⟨b', attacks ▸ goes, rfl, has.written (fun agree => ?_) fun q differs => ?_⟩
    · exact and_self_iff.2 (Fight.fits_layer (has.fits agree) (fun q => anchor (agree.onSquare q)) fits changed)
    · obtain ⟨d, member, rfl⟩ := changed q differs
      exact ⟨_, List.mem_map_of_mem member, fun _ agree => by simp [anchor agree]⟩
  rw [Table.WinsWith, if_pos turn] at wins
  cases wins with
  | exit goes member fits =>
    obtain ⟨b', goes, -, has⟩ := after goes fits
    exact ⟨_, List.mem_append_left _ (List.mem_map_of_mem member), b', goes, has, rfl, rfl, rfl⟩
  | onwards inside fits positive pass reply =>
    obtain ⟨b', goes, rfl, has⟩ := after inside fits
    refine ⟨_, List.mem_append_right _ (.head _), b', goes,
      (has.assume fun agree => ?_).withFight ⟨a, t, ?_, anchor, clock⟩, rfl, rfl, rfl⟩
    · simp [clock agree]; omega
    · rw [Table.WinsWith, if_neg (attacks ▸ Side.other_ne _)]
      exact ⟨positive, pass, reply⟩

end Case
end Ich
