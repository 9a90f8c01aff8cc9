import Ich.Check
import Ich.Sound.Instance
import Ich.Sound.Listing
import Ich.Sound.Stage
/-! Each rule is sound, if the statements that it may use hold. -/

namespace Ich
open Formula Coefficients
variable [Army]
set_option linter.unusedSectionVars false

variable {T : Stage} {C : Case} {ρ : Valuation} {b : Board} {goal : Goal Bound} {meaning : Goal Coefficients}

abbrev Goal.eval (goal : Goal Bound) (ρ : Valuation) : Goal Coefficients := goal.map (Bound.eval ρ)

def Statement.HoldsAt (S : Statement) (T : Stage) (moved : Bool) : Prop :=
  ∀ ρ b, S.Admits ρ b → T.Holds moved S.turn b (S.goal.eval ρ)

theorem Goal.eval_instantiate (goal : Goal Bound) (arguments ρ) :
    (goal.instantiate arguments).eval ρ = goal.eval ((argumentsFor arguments).eval ρ) := by
  cases goal <;> simp [instantiate, Bound.eval_map fun g _ => Form.eval_subst ρ _ g]

theorem Case.eval_knownGoal {τ} (h : C.knowsGoal goal) (agree : Agree C.next ρ τ) : goal.eval τ = goal.eval ρ := by
  cases goal <;> first | rfl | simp [eval_knownBound h agree]

theorem Stage.Holds.weaken {moved s} {known : Goal Bound} (h : T.Holds moved s b (known.eval ρ))
    (enough : ¬ (known.fallsShort goal).Holds ρ) : T.Holds moved s b (goal.eval ρ) := by
  unfold Goal.fallsShort at enough
  split at enough
  · have le : Le _ _ := mt (Bound.holds_less ..).2 enough
    intro legal due
    exact (h legal fun u natural below => due u natural (below.trans le)).imp fun _ h => ⟨h.1, h.2.1.trans le, h.2.2⟩
  · have le : Le _ _ := mt (Bound.holds_less ..).2 enough
    exact fun legal u natural lt => h legal u natural (lt.trans_le le)
  · exact T.atLeast_of_noValue h
  · exact h
  · exact absurd trivial enough

/-- The goal means the same, whatever values later variables take. -/
def Goal.IsFixed (goal : Goal Bound) (next : Nat) (ρ : Valuation) : Prop :=
  ∀ {τ}, Agree next ρ τ → goal.eval τ = goal.eval ρ

theorem Goal.IsFixed.later {next next' τ} (h : goal.IsFixed next ρ) (later : Extends next ρ next' τ) :
    goal.IsFixed next' τ := fun agree => (h (later agree)).trans (h (later .refl)).symm

theorem Goal.IsFixed.after {next} (h : goal.IsFixed next ρ) (s) : (goal.after s).IsFixed next ρ := by
  intro τ agree
  have := h agree
  cases s <;> cases goal <;> simp_all [Goal.after]

/-- What `check` accepts is so. -/
def Stage.Trusts (T : Stage) (check : Goal Bound → Case → Proof → Bool) : Prop :=
  ∀ {goal C proof ρ b}, check goal C proof → C.Has ρ b → goal.IsFixed C.next ρ → T.Holds C.moved C.turn b (goal.eval ρ)

namespace Stage.Trusts
variable {check : Goal Bound → Case → Proof → Bool}

/-- A proof may go on with a new variable, if some value meets the new facts. -/
theorem named {guard : Guard} {proof} (sound : T.Trusts check) (has : C.Has ρ b) (n : Int)
    (h : check goal ((C.withVariables 1).assume guard) proof)
    (holds : ∀ {τ}, Agree C.next ρ τ → τ C.next = n → guard.Holds τ)
    (means : ∀ {τ}, Agree C.next ρ τ → τ C.next = n → goal.eval τ = meaning) : T.Holds C.moved C.turn b meaning := by
  have agree := Agree.extend (next := C.next) (ρ := ρ) [n]
  have value {τ} (h : Agree (C.next + 1) (ρ.extend C.next [n]) τ) : τ C.next = n := by
    simpa using h C.next (Nat.le_of_lt has.room) (by omega)
  rw [← means agree (value .refl)]
  exact sound (C := (C.withVariables 1).assume guard) h ((has.withVariables agree 1).assume fun h => holds (agree.trans h) (value h))
    fun h => (means (agree.trans h) (value h)).trans (means agree (value .refl)).symm

theorem accepts {next turn moved} (sound : T.Trusts check) (h : Case.Accepts (check goal) next ρ turn moved b)
    (fixed : goal.IsFixed next ρ) : T.Holds moved turn b (goal.eval ρ) := by
  obtain ⟨D, τ, proof, checked, has, rfl, rfl, later⟩ := h
  exact fixed (later .refl) ▸ sound checked has (fixed.later later)

theorem everyMove {moves s} (sound : T.Trusts check) (has : C.Has ρ b) (turn : C.turn = s)
    (h : C.everyMove false moves (check goal)) (fixed : goal.IsFixed C.next ρ) (b') (move : Move s b b') :
    Legal s.other b' ∧ T.Holds true s.other b' (goal.eval ρ) := by
  subst turn
  obtain ⟨goes, legal⟩ := move_iff.1 move
  exact ⟨legal, sound.accepts (has.everyMove h goes) fixed⟩

/-- `D` is the case after a move of the side that chooses. -/
theorem move {D : Case} {b' legal next} (sound : T.Trusts check) (fixed : goal.IsFixed C.next ρ)
    (chosen : goal.isChosenBy C.turn) (goes : Goes C.turn false b b') (has : D.Has ρ b')
    (after : D.next = C.next ∧ D.turn = C.turn.other ∧ D.moved = true) (safe : check .legal D legal)
    (onwards : goal.isOnValues → check (goal.after C.turn) D next) : T.Holds C.moved C.turn b (goal.eval ρ) := by
  have legal : Legal C.turn.other b' := after.2.1 ▸ sound safe has fun _ => rfl
  have move := move_iff.2 ⟨goes, legal⟩
  have next (h) := sound (onwards h) has (after.1 ▸ fixed.after _)
  rw [after.2.1, after.2.2] at next
  generalize C.turn = s at *
  unfold Goal.isChosenBy at chosen
  split at chosen
  · exact T.atMost_white move legal (by simpa [Goal.after, Side.other] using next rfl)
  · exact T.atLeast_black move legal (next rfl)
  · exact T.noValue_black move legal (next rfl)
  · exact fun _ stalemate => stalemate.2 _ move
  · cases chosen

end Stage.Trusts

/-- The statements that a proof may use hold at the stage. -/
def Lemmas.HoldAt (lemmas : Lemmas) (T : Stage) : Prop :=
  ∀ {j S moved}, lemmas.statements[j]? = some S → S.goal.isOnValues → (moved = true ∨ j < lemmas.current) →
    S.pattern.within (firstParameter + S.parameters) ∧ S.HoldsAt T moved

theorem checkRule_sound {lemmas : Lemmas} {check} (hold : lemmas.HoldAt T) (sound : T.Trusts check) :
    T.Trusts (checkRule lemmas check) := by
  intro goal C proof ρ b h has fixed
  cases proof <;> simp only [checkRule, Bool.and_eq_true, beq_iff_eq, Bool.false_eq_true] at h
  case trivial =>
    cases turn : C.turn <;> cases goal <;> simp [turn, Goal.after] at h <;>
      have le : Le _ _ := mt (Bound.holds_less ..).2 (has.refute h)
    · exact T.atLeast_white fun b' move => ⟨(move_iff.1 move).2, T.atLeast_zero (by simpa using le)⟩
    · exact T.atLeast_zero le
  case illegal =>
    obtain ⟨g, sure⟩ := Option.isSome_iff_exists.1 h.2
    have illegal := not_legal_iff.2 ((has.goes sure).imp fun _ h => h.1)
    cases goal <;> simp_all [Stage.Holds]
  case weaken =>
    exact (sound h.2 has (Case.eval_knownGoal h.1.1.2)).weaken (has.refute h.1.2)
  case limit e _ =>
    cases goal <;> simp only [Bool.and_eq_true, decide_eq_true_eq, Bool.false_eq_true] at h
    next bound =>
    obtain ⟨⟨⟨positive, small⟩, limit⟩, checked⟩ := h
    obtain ⟨e, rfl⟩ := Nat.exists_eq_add_one.2 positive
    intro legal u natural lt
    refine sound.named (meaning := .atLeast ((bound.eval ρ).approximation (e + 1) (u e + 1))) has (u e + 1) checked
      (fun _ value => ?_) (fun agree value => ?_) legal u natural
      (lt_approximation natural (by simpa using has.refute limit) small lt)
    · have := natural e; simp [value]; omega
    · simp [value, Goal.atLeast.inj (fixed agree)]
  case use j arguments =>
    simp only [Option.any_eq_true, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
    obtain ⟨S, found, ⟨⟨⟨-, values⟩, founded⟩, enough⟩, inside⟩ := h
    obtain ⟨scope, holds⟩ := hold found values founded
    obtain ⟨turn, admits⟩ := has.isInstance inside scope
    refine Stage.Holds.weaken ?_ (has.refute enough)
    rw [Goal.eval_instantiate, ← turn]
    exact holds _ b admits
  case move =>
    simp only [Option.any_eq_true, Bool.and_eq_true, Bool.or_eq_true] at h
    obtain ⟨chosen, g, sure, safe, next⟩ := h
    obtain ⟨b', goes, has⟩ := has.goes sure
    exact sound.move fixed chosen goes has ⟨rfl, rfl, rfl⟩ safe fun values => next.resolve_left (by simp [values])
  case attack =>
    simp only [Option.any_eq_true, Bool.and_eq_true, beq_iff_eq] at h
    obtain ⟨⟨-, chosen⟩, f, found, attacks, each⟩ := h
    obtain ⟨D, member, b', goes, has, after⟩ :=
      has.attacks (has.fight f found).passed (by simp [f.passed_turn]) (by simp [f.passed_turn, attacks])
    obtain ⟨_, checked⟩ := of_allPairs each member
    have ⟨safe, next⟩ := Bool.and_eq_true_iff.1 checked
    exact sound.move fixed chosen goes has after safe fun _ => next
  case every =>
    obtain ⟨⟨turn, defence⟩, each⟩ := h
    have each := sound.everyMove has turn each (fixed.after _)
    rw [turn]
    cases goal <;> cases defence
    · exact T.atLeast_white (by simpa [Goal.after, Side.other] using each)
    · exact T.noValue_white each
  case loses =>
    cases goal <;> simp only [Bool.and_eq_true, beq_iff_eq, Bool.false_eq_true] at h
    obtain ⟨⟨⟨turn, natural⟩, alive⟩, each⟩ := h
    have alive := sound alive has fun _ => rfl
    rw [turn] at alive ⊢
    exact T.atMost_black (Bound.natural (has.refute natural)) alive (sound.everyMove has turn each fixed)
  case stalemate =>
    obtain ⟨⟨⟨turn, defence⟩, safe⟩, each⟩ := h
    have safe : Legal C.turn.other b := sound safe has.passed fun _ => rfl
    rw [turn] at safe ⊢
    have drawn := T.noValue_stalemate (moved := C.moved) ⟨safe, fun b' move =>
      have ⟨legal, illegal⟩ := sound.everyMove has turn each (fun _ => rfl) b' move
      illegal legal⟩
    cases goal <;> cases defence
    · exact T.atLeast_of_noValue drawn
    · exact drawn
  case check =>
    cases goal <;> cases h.1
    have illegal : ¬ Legal C.turn.other b := sound h.2 has.passed fun _ => rfl
    exact fun _ stalemate => illegal (by simpa [Legal] using stalemate.1)
  case safe =>
    cases goal <;> cases h.1
    refine Classical.byContradiction fun illegal => ?_
    obtain ⟨_, goes⟩ := not_legal_iff.1 illegal
    obtain ⟨_, _, _, checked, -⟩ := has.everyMove h.2 goes
    cases checked

theorem checkProof_sound {lemmas : Lemmas} (hold : lemmas.HoldAt T) : ∀ depth, T.Trusts (checkProof lemmas depth)
  | 0 => fun h => absurd h Bool.false_ne_true
  | depth + 1 => fun h has fixed =>
    Stage.Trusts.accepts (check := checkRule lemmas (checkProof lemmas depth))
      (checkRule_sound hold (checkProof_sound hold depth)) (has.refine h) fixed

end Ich
